#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// Something that the engine reported in a step. What its kind does not have is zero.
/// </summary>
public readonly record struct WorldEvent
{
    internal readonly boxlock_event Raw;

    /// <summary>The step that reported it. The first is 1.</summary>
    public ulong Tick => Raw.tick;

    /// <summary>What happened.</summary>
    public EventKind Kind => (EventKind)Raw.kind;

    /// <summary>The sensor in a sensor event, and otherwise the lower side.</summary>
    public ShapeRef A => new(Raw.a);

    /// <summary>The other side.</summary>
    public ShapeRef B => new(Raw.b);

    /// <summary>Where a begin or a hit happened.</summary>
    public Vector Point => Raw.point.ToVector();

    /// <summary>From A toward B.</summary>
    public Vector Normal => Raw.normal.ToVector();

    /// <summary>How deep a begin was. It is negative for a gap.</summary>
    public float Penetration => Raw.penetration;

    /// <summary>How fast they were closing.</summary>
    public float Speed => Raw.speed;

    /// <summary>The joint that reached its threshold.</summary>
    public ulong Joint => Raw.joint;
}

/// <summary>One point at which two shapes touch, as the last step solved it.</summary>
public readonly record struct ContactPoint
{
    internal readonly boxlock_contact_point Raw;

    /// <summary>The shape of the body that was asked about.</summary>
    public ShapeRef A => new(Raw.a);

    /// <summary>The other shape.</summary>
    public ShapeRef B => new(Raw.b);

    /// <summary>In the world.</summary>
    public Vector Point => Raw.point.ToVector();

    /// <summary>From A toward B.</summary>
    public Vector Normal => Raw.normal.ToVector();

    /// <summary>Negative for a gap.</summary>
    public float Penetration => Raw.penetration;

    /// <summary>Along the normal, over one step.</summary>
    public float Impulse => Raw.impulse;
}
