namespace Boxlock.D3;

public sealed unsafe partial class Form
{
    /// <summary>
    /// As <see cref="Of"/>, for a mesh whose triangles also share the vertices that are at exactly
    /// one place, so that bodies slide smoothly over the seams of a mesh made to be drawn.
    /// </summary>
    public static Form Welded(
        in Geometry mesh, ReadOnlySpan<Material> materials = default,
        ReadOnlySpan<byte> materialIndices = default) =>
        Create(mesh, materials, materialIndices, BOXLOCK_FORM_WELDED);

    /// <summary>
    /// One welded mesh of several, which must meet vertex to vertex to within 1 mm.
    /// </summary>
    /// <param name="tiles">Each mesh, and where it lies. That of a form keeps its indices.</param>
    /// <param name="materials">The materials that those indices name, from 1 on.</param>
    public static Form JoinMeshes(
        ReadOnlySpan<(Geometry Mesh, Pose Pose)> tiles, ReadOnlySpan<Material> materials = default)
    {
        using var arena = Scratch();
        var meshes = arena.Allocate<boxlock_geometry>(tiles.Length);
        var poses = arena.Allocate<boxlock_pose>(tiles.Length);
        for (var i = 0; i < tiles.Length; i++)
        {
            (meshes[i], poses[i]) = (tiles[i].Mesh.ToRaw(arena), tiles[i].Pose.ToRaw());
        }
        boxlock_form* form;
        Status.Check(boxlock_form_join_meshes(
            meshes, poses, (uint)tiles.Length, Put(materials, default, arena), &form));
        return new(form);
    }

    /// <summary>
    /// Geometries that act as one shape of a static body. A contact's part is the child.
    /// </summary>
    public static Form Compound(params ReadOnlySpan<Geometry> children)
    {
        using var arena = Scratch();
        var raw = arena.Allocate<boxlock_geometry>(children.Length);
        for (var i = 0; i < children.Length; i++)
        {
            raw[i] = children[i].ToRaw(arena);
        }
        boxlock_form* form;
        Status.Check(boxlock_form_create_compound(raw, (uint)children.Length, &form));
        return new(form);
    }

    /// <summary>
    /// Terrain for a static body: a grid from its origin toward +x and +z, solid from above.
    /// </summary>
    /// <param name="columns">Points to a row, along x.</param>
    /// <param name="heights">Row by row.</param>
    /// <param name="scale">The size of a cell in x and z, and the factor on heights in y.</param>
    /// <param name="holes">Cells to leave out, numbered as row * (columns - 1) + column.</param>
    /// <param name="range">
    /// Each height is kept to 16 bits of this, so tiles that must meet need the same. The default
    /// is that of the heights.
    /// </param>
    /// <param name="materials">Materials 1, 2 and so on. Material 0 is that of the shape.</param>
    /// <param name="materialIndices">The material of each cell.</param>
    public static Form HeightField(
        uint columns, ReadOnlySpan<float> heights, Vector scale, ReadOnlySpan<uint> holes = default,
        (float Lowest, float Highest) range = default, ReadOnlySpan<Material> materials = default,
        ReadOnlySpan<byte> materialIndices = default)
    {
        using var arena = Scratch();
        var raw = new boxlock_height_field
        {
            columns = columns,
            height_count = (uint)heights.Length,
            hole_count = (uint)holes.Length,
            scale = scale.ToRaw(),
            lowest = range.Lowest,
            highest = range.Highest,
            heights = arena.Copy(heights),
            holes = arena.Copy(holes),
        };
        boxlock_form* form;
        Status.Check(
            boxlock_form_create_height_field(&raw, Put(materials, materialIndices, arena), &form));
        return new(form);
    }
}
