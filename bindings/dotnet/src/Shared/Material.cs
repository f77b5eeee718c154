#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// A further surface for some segments, triangles or cells of a <see cref="Form"/>.
/// </summary>
public struct Material
{
    internal boxlock_material Raw;

    /// <summary>That of the default shape.</summary>
    public Material()
    {
        Library.Check();
        Raw = boxlock_default_material();
    }

    /// <inheritdoc cref="Shape.Friction"/>
    public float Friction { readonly get => Raw.friction; set => Raw.friction = value; }

    /// <inheritdoc cref="Shape.Restitution"/>
    public float Restitution { readonly get => Raw.restitution; set => Raw.restitution = value; }

    /// <inheritdoc cref="Shape.RollingResistance"/>
    public float RollingResistance
    {
        readonly get => Raw.rolling_resistance;
        set => Raw.rolling_resistance = value;
    }

    /// <inheritdoc cref="Shape.SurfaceVelocity"/>
    public Tangent SurfaceVelocity
    {
        readonly get => Raw.surface_velocity.ToTangent();
        set => Raw.surface_velocity = value.ToRawTangent();
    }

    /// <inheritdoc cref="Shape.MaterialId"/>
    public ulong MaterialId { readonly get => Raw.material_id; set => Raw.material_id = value; }
}
