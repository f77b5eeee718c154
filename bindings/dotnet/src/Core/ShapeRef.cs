namespace Boxlock;

/// <summary>A shape, by its body's id and its index on that body.</summary>
/// <param name="Entity">The body.</param>
/// <param name="ShapeIndex">It stays the same when other shapes are removed.</param>
/// <param name="Part">In a contact, the segment of a chain or the child of a compound.</param>
public readonly record struct ShapeRef(ulong Entity, uint ShapeIndex, uint Part = 0)
{
    internal ShapeRef(boxlock_shape_ref raw) : this(raw.entity, raw.shape_index, raw.part)
    {
    }
}

/// <summary>Two shapes whose contact, or sensor overlap, has begun and not yet ended.</summary>
/// <param name="A">The sensor in a sensor overlap, and otherwise the lower side.</param>
/// <param name="B">The other side.</param>
public readonly record struct ShapePair(ShapeRef A, ShapeRef B);

/// <summary>A shape inside a capsule.</summary>
/// <param name="Entity">Its body.</param>
/// <param name="ShapeIndex">Its index on that body.</param>
/// <param name="Distance">From the capsule's start to the nearest point of the shape.</param>
public readonly record struct CapsuleHit(ulong Entity, uint ShapeIndex, float Distance);
