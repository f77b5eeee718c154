#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>What a body weighs, and how that is spread.</summary>
public record struct MassProperties
{
    internal boxlock_mass Raw;

    /// <summary>In kilograms.</summary>
    public float Mass { readonly get => Raw.mass; set => Raw.mass = value; }

    /// <summary>The centre of mass, in the body's frame.</summary>
    public Vector Center
    {
        readonly get => Raw.center.ToVector();
        set => Raw.center = value.ToRaw();
    }

#if D2
    /// <summary>About that centre. With 0, nothing turns the body.</summary>
    public float Inertia { readonly get => Raw.inertia_z.z; set => Raw.inertia_z.z = value; }
#else
    /// <summary>
    /// The rows of its inertia about that centre. With all zero, nothing turns the body.
    /// </summary>
    public (Vector X, Vector Y, Vector Z) Inertia
    {
        readonly get =>
            (Raw.inertia_x.ToVector(), Raw.inertia_y.ToVector(), Raw.inertia_z.ToVector());
        set => (Raw.inertia_x, Raw.inertia_y, Raw.inertia_z) =
            (value.X.ToRaw(), value.Y.ToRaw(), value.Z.ToRaw());
    }
#endif
}
