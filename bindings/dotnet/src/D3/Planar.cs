using System.Numerics;

namespace Boxlock.D3;

/// <summary>A flat game on the 3D engine, whose point (x, y) is (x, 0, y).</summary>
public static class Planar
{
    /// <summary>The default settings without gravity.</summary>
    public static Config Config() => new() { Raw = boxlock_planar_config() };

    /// <summary>
    /// A body at a point of the plane, facing along a heading and locked into the plane.
    /// </summary>
    public static Body Body(BodyKind kind, Vector2 position, Vector2 heading) =>
        new() { Raw = boxlock_planar_body((uint)kind, ToRaw(position), ToRaw(heading)) };

    /// <summary>A planar point or direction in space.</summary>
    public static Vector Lift(Vector2 flat) => new(flat.X, 0, flat.Y);

    /// <summary>A point or direction as seen in the plane.</summary>
    public static Vector2 Flatten(Vector vector) => new(vector.X, vector.Z);

    /// <summary>
    /// The rotation about +y that faces along a heading, with the same bits on every machine.
    /// </summary>
    public static Rotation Rotation(Vector2 heading)
    {
        Library.Check();
        return boxlock_planar_rotation(ToRaw(heading)).ToRotation();
    }

    internal static Vector2 ToVector2(this boxlock_vec2 raw) => new(raw.x, raw.y);

    private static boxlock_vec2 ToRaw(Vector2 flat) => new() { x = flat.X, y = flat.Y };
}

/// <summary>A body of a planar world, as seen in its plane.</summary>
public readonly record struct PlanarState
{
    internal readonly boxlock_planar_state Raw;

    /// <summary>The body's id.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>Where its origin is.</summary>
    public Vector2 Position => Raw.position.ToVector2();

    /// <summary>The unit direction that it faces.</summary>
    public Vector2 Heading => Raw.heading.ToVector2();

    /// <summary>That of its centre of mass.</summary>
    public Vector2 Velocity => Raw.velocity.ToVector2();

    /// <summary>About +y in space.</summary>
    public float AngularVelocity => Raw.angular_velocity;

    /// <summary>False for a sleeping, static or disabled body.</summary>
    public bool Awake => Raw.awake != 0;
}

public sealed unsafe partial class World
{
    /// <summary>Every body as seen in the plane, sorted by entity.</summary>
    public ReadOnlySpan<PlanarState> PlanarBodies(ResultBuffer<PlanarState>? into = null) =>
        _session.Copy<PlanarState, boxlock_planar_state>(into, boxlock_copy_planar_bodies);
}
