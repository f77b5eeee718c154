#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// What <see cref="World.DrawLines"/> and <see cref="World.DrawTriangles"/> draw.
/// </summary>
public struct DrawOptions
{
    internal boxlock_draw_options Raw;

    /// <summary>Every outline and joint, in the world.</summary>
    public DrawOptions()
    {
        Library.Check();
        Raw = boxlock_default_draw_options();
    }

    /// <summary>The edges of shapes.</summary>
    public bool Outlines
    {
        readonly get => Raw.flags.Has(BOXLOCK_DRAW_OUTLINES);
        set => Raw.flags.Set(BOXLOCK_DRAW_OUTLINES, value);
    }

    /// <summary>The axis-aligned box around each shape.</summary>
    public bool Bounds
    {
        readonly get => Raw.flags.Has(BOXLOCK_DRAW_BOUNDS);
        set => Raw.flags.Set(BOXLOCK_DRAW_BOUNDS, value);
    }

    /// <summary>
    /// Each joint's two frames, and lines from them to each other and to their bodies.
    /// </summary>
    public bool Joints
    {
        readonly get => Raw.flags.Has(BOXLOCK_DRAW_JOINTS);
        set => Raw.flags.Set(BOXLOCK_DRAW_JOINTS, value);
    }

    /// <summary>A cross at each point where two bodies touch, with the normal.</summary>
    public bool Contacts
    {
        readonly get => Raw.flags.Has(BOXLOCK_DRAW_CONTACTS);
        set => Raw.flags.Set(BOXLOCK_DRAW_CONTACTS, value);
    }

    /// <summary>Each point is in the frame of its body, and not in the world.</summary>
    public bool Local
    {
        readonly get => Raw.flags.Has(BOXLOCK_DRAW_LOCAL);
        set => Raw.flags.Set(BOXLOCK_DRAW_LOCAL, value);
    }

    /// <summary>Of the marks for joints and contacts, in metres.</summary>
    public float MarkSize { readonly get => Raw.mark_size; set => Raw.mark_size = value; }

    /// <summary>Only these bodies.</summary>
    public ulong[]? Entities { get; set; }

    /// <summary>Only what is in this box.</summary>
    public (Vector Min, Vector Max)? Region { get; set; }

    internal readonly unsafe boxlock_draw_options ToRaw(Arena.Scope arena)
    {
        var raw = Raw;
        var (min, max) = raw.flags.Give(BOXLOCK_DRAW_REGION, Region);
        (raw.min, raw.max) = (min.ToRaw(), max.ToRaw());
        ReadOnlySpan<ulong> entities = Entities;
        raw.flags.Set(BOXLOCK_DRAW_ENTITIES, Entities is not null);
        return raw with { entities = arena.Copy(entities), entity_count = (uint)entities.Length };
    }
}

/// <summary>A line to draw.</summary>
public readonly record struct Line
{
    internal readonly boxlock_line Raw;

    /// <summary>The body that it belongs to.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>A colour for what it shows, on a dark background, as 0xRRGGBB.</summary>
    public uint Color => Raw.color;

    /// <summary>One end.</summary>
    public Vector A => Raw.a.ToVector();

    /// <summary>The other end.</summary>
    public Vector B => Raw.b.ToVector();
}

/// <summary>A triangle to draw, counter-clockwise as seen from outside.</summary>
public readonly record struct Triangle
{
    internal readonly boxlock_triangle Raw;

    /// <summary>The body that it belongs to.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>A colour for that body's state, on a dark background, as 0xRRGGBB.</summary>
    public uint Color => Raw.color;

    /// <summary>The first corner.</summary>
    public Vector A => Raw.a.ToVector();

    /// <summary>The second corner.</summary>
    public Vector B => Raw.b.ToVector();

    /// <summary>The third corner.</summary>
    public Vector C => Raw.c.ToVector();
}

public sealed unsafe partial class World
{
    /// <summary>The lines of what really collides, body by body.</summary>
    public ReadOnlySpan<Line> DrawLines(
        DrawOptions? options = null, ResultBuffer<Line>? into = null)
    {
        using var arena = Open();
        return _session.Copy<Line, boxlock_draw_options, boxlock_line>(
            into, (options ?? new()).ToRaw(arena),
            static (session, options, lines, capacity, count) =>
            {
                uint none;
                return boxlock_draw(session, &options, lines, capacity, count, null, 0, &none);
            });
    }

    /// <summary>The surfaces of shapes in 3D, or their insides in 2D, body by body.</summary>
    public ReadOnlySpan<Triangle> DrawTriangles(
        DrawOptions? options = null, ResultBuffer<Triangle>? into = null)
    {
        const uint Selection = BOXLOCK_DRAW_ENTITIES | BOXLOCK_DRAW_REGION | BOXLOCK_DRAW_LOCAL;
        using var arena = Open();
        var raw = (options ?? new()).ToRaw(arena);
        return _session.Copy<Triangle, boxlock_draw_options, boxlock_triangle>(
            into, raw with { flags = (raw.flags & Selection) | BOXLOCK_DRAW_SURFACES },
            static (session, options, triangles, capacity, count) =>
            {
                uint none;
                return boxlock_draw(session, &options, null, 0, &none, triangles, capacity, count);
            });
    }
}
