#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>A pull toward a point on dynamic bodies, which fades to nothing at a radius.</summary>
/// <param name="Center">The point.</param>
/// <param name="Strength">The acceleration next to it. A negative one pushes away.</param>
/// <param name="Radius">How far it reaches.</param>
public record struct Field(Vector Center, float Strength, float Radius)
{
    internal readonly boxlock_field ToRaw() =>
        new() { center = Center.ToRaw(), strength = Strength, radius = Radius };
}

/// <summary>An outward impulse on nearby dynamic bodies.</summary>
public struct Explosion
{
    internal boxlock_explosion Raw;

    /// <summary>An explosion with no strength yet.</summary>
    public Explosion()
    {
        Library.Check();
        Raw = boxlock_default_explosion();
    }

    /// <summary>Where it goes off.</summary>
    public Vector Center
    {
        readonly get => Raw.center.ToVector();
        set => Raw.center = value.ToRaw();
    }

    /// <summary>For each metre (2D) or square metre (3D) of shape that faces it.</summary>
    public float Impulse { readonly get => Raw.impulse; set => Raw.impulse = value; }

    /// <summary>How far it reaches at full strength.</summary>
    public float Radius { readonly get => Raw.radius; set => Raw.radius = value; }

    /// <summary>The further distance over which it fades to nothing.</summary>
    public float Falloff { readonly get => Raw.falloff; set => Raw.falloff = value; }

    /// <summary>The categories of shape that it moves. The default is all.</summary>
    public ulong MaskBits { readonly get => Raw.mask_bits; set => Raw.mask_bits = value; }
}

/// <summary>Moving air, which pushes on the area that a shape turns to it.</summary>
public struct Wind
{
    internal boxlock_wind Raw;

    /// <summary>Still air.</summary>
    public Wind()
    {
        Library.Check();
        Raw = boxlock_default_wind();
    }

    /// <summary>That of the air.</summary>
    public Vector Velocity
    {
        readonly get => Raw.velocity.ToVector();
        set => Raw.velocity = value.ToRaw();
    }

    /// <summary>
    /// How much of a shape's own velocity counts against the air's. The default is 1.
    /// </summary>
    public float Drag { readonly get => Raw.drag; set => Raw.drag = value; }

    /// <summary>
    /// The force across the flow on a slanted surface, as a share of that along it.
    /// </summary>
    public float Lift { readonly get => Raw.lift; set => Raw.lift = value; }
#if D3

    /// <summary>The most that the air's speed past a shape counts for. 0 is no limit.</summary>
    public float MaxSpeed { readonly get => Raw.max_speed; set => Raw.max_speed = value; }
#endif
}
