namespace Boxlock.D2;

public readonly partial struct Geometry
{
    /// <summary>All points within a radius of a rectangle.</summary>
    public static Geometry RoundedBox(Vector halfExtents, float radius, Pose pose = default) =>
        new(Box(halfExtents, pose)._raw with { radius = radius });

    /// <summary>All points within a radius of a convex hull.</summary>
    public static Geometry RoundedHull(ReadOnlyMemory<Vector> points, float radius) =>
        new(new() { kind = BOXLOCK_GEOMETRY_HULL, radius = radius }, points);

    /// <summary>A segment that is solid from both sides.</summary>
    public static Geometry Segment(Vector a, Vector b) =>
        new(new() { kind = BOXLOCK_GEOMETRY_SEGMENT, a = a.ToRaw(), b = b.ToRaw() });

    /// <summary>
    /// Segments through points, solid from the right. Ground runs from right to left.
    /// </summary>
    public static Geometry Chain(ReadOnlyMemory<Vector> points, bool closed = false) =>
        new(new() { kind = closed ? BOXLOCK_GEOMETRY_LOOP : BOXLOCK_GEOMETRY_CHAIN }, points);
}
