#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// A form, for a shape or a query. It refers to the arrays that it is given, and a world copies
/// them when it takes the form.
/// </summary>
public readonly partial struct Geometry
{
    private readonly boxlock_geometry _raw;
    private readonly ReadOnlyMemory<Vector> _points;
    private readonly ReadOnlyMemory<int> _triangles;

    private Geometry(
        boxlock_geometry raw, ReadOnlyMemory<Vector> points = default,
        ReadOnlyMemory<int> triangles = default)
    {
        _raw = raw;
        _points = points;
        _triangles = triangles;
    }

    /// <summary>The form that stands in for all the rest.</summary>
    internal FormHandle? Form { get; init; }

    /// <summary>A circle or a sphere.</summary>
    public static Geometry Ball(float radius, Vector center = default) =>
        new(new() { kind = BOXLOCK_GEOMETRY_BALL, radius = radius, center = center.ToRaw() });

    /// <summary>A rectangle or a box.</summary>
    public static Geometry Box(Vector halfExtents, Pose pose = default) =>
        new(Placed(BOXLOCK_GEOMETRY_BOX, pose) with { half_extents = halfExtents.ToRaw() });

    /// <summary>All points within a radius of the segment from one point to another.</summary>
    public static Geometry Capsule(Vector a, Vector b, float radius) => new(
        new() { kind = BOXLOCK_GEOMETRY_CAPSULE, a = a.ToRaw(), b = b.ToRaw(), radius = radius });

    /// <summary>The convex hull of some points. In 2D it may have at most 8 corners.</summary>
    public static Geometry Hull(ReadOnlyMemory<Vector> points) =>
        new(new() { kind = BOXLOCK_GEOMETRY_HULL }, points);

    internal unsafe boxlock_geometry ToRaw(Arena.Scope arena)
    {
        if (Form is not null)
        {
            return boxlock_form_shape(arena.Hold(Form)).geometry;
        }
        var points = _points.Span;
        var triangles = _triangles.Span;
        var copy = arena.Allocate<boxlock_vec3>(points.Length);
        for (var i = 0; i < points.Length; i++)
        {
            copy[i] = points[i].ToRaw();
        }
        return _raw with
        {
            points = copy,
            point_count = (uint)points.Length,
            triangles = (uint*)arena.Copy(triangles),
            triangle_count = (uint)triangles.Length / 3,
        };
    }

    private static boxlock_geometry Placed(uint kind, Pose pose) =>
        new() { kind = kind, center = pose.Position.ToRaw(), rotation = pose.Rotation.ToRaw() };
}
