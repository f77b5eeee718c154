#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>Settings of a shape to change. What is null stays as it is.</summary>
public struct ShapeChange
{
    /// <inheritdoc cref="Shape.Density"/>
    public float? Density { get; set; }

    /// <inheritdoc cref="Shape.Friction"/>
    public float? Friction { get; set; }

    /// <inheritdoc cref="Shape.Restitution"/>
    public float? Restitution { get; set; }

    /// <inheritdoc cref="Shape.RollingResistance"/>
    public float? RollingResistance { get; set; }

    /// <inheritdoc cref="Shape.SurfaceVelocity"/>
    public Tangent? SurfaceVelocity { get; set; }

    /// <inheritdoc cref="Shape.MaterialId"/>
    public ulong? MaterialId { get; set; }

    /// <summary>
    /// Which material changes: 0 is the shape's own, and 1 the first of its form's.
    /// </summary>
    public byte MaterialIndex { get; set; }

    /// <summary>
    /// Its contacts end, and those that the new filter allows begin again in the same step.
    /// </summary>
    public (ulong CategoryBits, ulong MaskBits, int Group)? Filter { get; set; }

    internal readonly boxlock_shape_change ToRaw()
    {
        var raw = new boxlock_shape_change { material_index = MaterialIndex };
        ref var changes = ref raw.changes;
        raw.density = changes.Give(BOXLOCK_SHAPE_CHANGE_DENSITY, Density);
        raw.material = new()
        {
            friction = changes.Give(BOXLOCK_SHAPE_CHANGE_FRICTION, Friction),
            restitution = changes.Give(BOXLOCK_SHAPE_CHANGE_RESTITUTION, Restitution),
            rolling_resistance =
                changes.Give(BOXLOCK_SHAPE_CHANGE_ROLLING_RESISTANCE, RollingResistance),
            surface_velocity =
                changes.Give(BOXLOCK_SHAPE_CHANGE_SURFACE_VELOCITY, SurfaceVelocity).ToRawTangent(),
            material_id = changes.Give(BOXLOCK_SHAPE_CHANGE_MATERIAL_ID, MaterialId),
        };
        (raw.category_bits, raw.mask_bits, raw.group) =
            changes.Give(BOXLOCK_SHAPE_CHANGE_FILTER, Filter);
        return raw;
    }
}
