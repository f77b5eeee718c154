#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>Where a ray or a moving form meets a shape.</summary>
public readonly record struct Hit
{
    internal readonly boxlock_hit Raw;

    private Hit(in boxlock_hit raw) => Raw = raw;

    /// <summary>The shape's body.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>The shape's index on that body.</summary>
    public uint ShapeIndex => Raw.shape_index;

    /// <summary>In the world.</summary>
    public Vector Point => Raw.point.ToVector();

    /// <summary>Out of the shape, or zero if the cast began inside it.</summary>
    public Vector Normal => Raw.normal.ToVector();

    /// <summary>How far along the whole segment, from 0 to 1.</summary>
    public float Fraction => Raw.fraction;

    /// <summary>That of the surface there.</summary>
    public ulong MaterialId => Raw.material_id;

    internal static Hit? OrNull(in boxlock_hit raw) => raw.hit != 0 ? new Hit(raw) : null;
}
