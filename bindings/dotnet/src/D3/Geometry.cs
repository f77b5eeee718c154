namespace Boxlock.D3;

public readonly partial struct Geometry
{
    /// <summary>A prism of 3 to 32 sides along its own y.</summary>
    public static Geometry Cylinder(
        float halfHeight, float radius, Pose pose = default, uint sides = 24) =>
        new(Placed(BOXLOCK_GEOMETRY_CYLINDER, pose) with
        {
            half_height = halfHeight,
            radius = radius,
            sides = sides,
        });

    /// <summary>Triangles that are solid from the front.</summary>
    /// <param name="vertices">The corners.</param>
    /// <param name="triangles">
    /// Three indices for each, counter-clockwise as seen from outside.
    /// </param>
    /// <param name="medianSplit">Makes the mesh quicker to build, and suits a grid.</param>
    public static Geometry Mesh(
        ReadOnlyMemory<Vector> vertices, ReadOnlyMemory<int> triangles, bool medianSplit = false)
    {
        if (triangles.Length % 3 != 0)
        {
            var message = $"There are {triangles.Length} indices, and a triangle needs three.";
            throw new ArgumentException(message, nameof(triangles));
        }
        var kind = medianSplit ? BOXLOCK_GEOMETRY_MEDIAN_SPLIT_MESH : BOXLOCK_GEOMETRY_MESH;
        return new(new() { kind = kind }, vertices, triangles);
    }
}
