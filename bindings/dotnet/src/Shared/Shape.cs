#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>A form on a body, with its surface and what it meets.</summary>
public struct Shape
{
    internal boxlock_shape Raw;

    /// <summary>The default settings, whose <see cref="Geometry"/> is yet to be set.</summary>
    public Shape()
    {
        Library.Check();
        Raw = boxlock_default_shape();
    }

    /// <summary>A form with the default settings.</summary>
    public Shape(Geometry geometry) : this() => Geometry = geometry;

    /// <summary>Its form, in the body's frame.</summary>
    public Geometry Geometry { get; set; }

    /// <summary>The default is 1.</summary>
    public float Density { readonly get => Raw.density; set => Raw.density = value; }

    /// <summary>A contact uses the geometric mean of its two. The default is 0.6.</summary>
    public float Friction { readonly get => Raw.friction; set => Raw.friction = value; }

    /// <summary>A contact uses the larger of its two.</summary>
    public float Restitution { readonly get => Raw.restitution; set => Raw.restitution = value; }

    /// <summary>What slows a round shape that rolls.</summary>
    public float RollingResistance
    {
        readonly get => Raw.rolling_resistance;
        set => Raw.rolling_resistance = value;
    }

    /// <summary>
    /// How the surface moves, as a conveyor belt's does. In 2D it is a speed along the surface.
    /// </summary>
    public Tangent SurfaceVelocity
    {
        readonly get => Raw.surface_velocity.ToTangent();
        set => Raw.surface_velocity = value.ToRawTangent();
    }

    /// <summary>A value of yours, which a cast's hit carries.</summary>
    public ulong MaterialId { readonly get => Raw.material_id; set => Raw.material_id = value; }

    /// <summary>Unless zero, it is a platform that is solid only from this direction.</summary>
    public Vector OneWay
    {
        readonly get => Raw.one_way.ToVector();
        set => Raw.one_way = value.ToRaw();
    }

    /// <summary>It reports overlaps instead of colliding.</summary>
    public bool Sensor
    {
        readonly get => Raw.flags.Has(BOXLOCK_SHAPE_SENSOR);
        set => Raw.flags.Set(BOXLOCK_SHAPE_SENSOR, value);
    }

    /// <summary>What it is. The default is 1.</summary>
    public ulong CategoryBits
    {
        readonly get => Raw.category_bits;
        set => Raw.category_bits = value;
    }

    /// <summary>What it meets. The default is everything.</summary>
    public ulong MaskBits { readonly get => Raw.mask_bits; set => Raw.mask_bits = value; }

    /// <summary>Shapes that share a negative group never meet, and a positive one always.</summary>
    public int Group { readonly get => Raw.group; set => Raw.group = value; }

    /// <summary>
    /// A contact reports its begin and end if either shape has this, as by default.
    /// </summary>
    public bool ContactEvents
    {
        readonly get => !Raw.flags.Has(BOXLOCK_SHAPE_NO_CONTACT_EVENTS);
        set => Raw.flags.Set(BOXLOCK_SHAPE_NO_CONTACT_EVENTS, !value);
    }

    /// <summary>A contact reports hits if either shape has this, as by default.</summary>
    public bool HitEvents
    {
        readonly get => !Raw.flags.Has(BOXLOCK_SHAPE_NO_HIT_EVENTS);
        set => Raw.flags.Set(BOXLOCK_SHAPE_NO_HIT_EVENTS, !value);
    }

    /// <summary>A sensor reports a visitor if both have this, as by default.</summary>
    public bool SensorEvents
    {
        readonly get => !Raw.flags.Has(BOXLOCK_SHAPE_NO_SENSOR_EVENTS);
        set => Raw.flags.Set(BOXLOCK_SHAPE_NO_SENSOR_EVENTS, !value);
    }

    /// <summary>A form with the default settings.</summary>
    public static implicit operator Shape(Geometry geometry) => new(geometry);

    internal static unsafe boxlock_shape* ToRaw(ReadOnlySpan<Shape> shapes, Arena.Scope arena)
    {
        var raw = arena.Allocate<boxlock_shape>(shapes.Length);
        for (var i = 0; i < shapes.Length; i++)
        {
            raw[i] = shapes[i].ToRaw(arena);
        }
        return raw;
    }

    internal readonly boxlock_shape ToRaw(Arena.Scope arena) =>
        Raw with { geometry = Geometry.ToRaw(arena) };
}
