#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// A large geometry that the library holds, for any number of shapes and worlds to share. It may
/// have materials for its parts. Disposing of it leaves the shapes that were made of it.
/// </summary>
public sealed unsafe partial class Form : IDisposable
{
    private readonly FormHandle _handle;

    private Form(boxlock_form* form) => _handle = new(form);

    /// <summary>What to give a shape or a query.</summary>
    public Geometry Geometry => new() { Form = _handle };

    /// <summary>A copy of a geometry, with materials if it is a chain or a mesh.</summary>
    /// <param name="geometry">Any.</param>
    /// <param name="materials">Materials 1, 2 and so on. Material 0 is that of the shape.</param>
    /// <param name="materialIndices">The material of each segment or triangle.</param>
    public static Form Of(
        in Geometry geometry, ReadOnlySpan<Material> materials = default,
        ReadOnlySpan<byte> materialIndices = default) =>
        Create(geometry, materials, materialIndices, flags: 0);

    /// <summary>Frees it, once no <see cref="Batch"/> holds it.</summary>
    public void Dispose() => _handle.Dispose();

    private static Form Create(
        in Geometry geometry, ReadOnlySpan<Material> materials, ReadOnlySpan<byte> indices,
        uint flags)
    {
        using var arena = Scratch();
        var raw = geometry.ToRaw(arena);
        boxlock_form* form;
        Status.Check(
            boxlock_form_create(Dimension.N, &raw, Put(materials, indices, arena), flags, &form));
        return new(form);
    }

    private static Arena.Scope Scratch()
    {
        Library.Check();
        return Arena.Scratch();
    }

    private static boxlock_materials* Put(
        ReadOnlySpan<Material> materials, ReadOnlySpan<byte> indices, Arena.Scope arena) =>
        arena.Put(new boxlock_materials
        {
            extra_count = (uint)materials.Length,
            index_count = (uint)indices.Length,
            extras = (boxlock_material*)arena.Copy(materials),
            indices = arena.Copy(indices),
        });
}
