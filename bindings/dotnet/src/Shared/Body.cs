#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>A body to spawn.</summary>
public struct Body
{
    internal boxlock_body Raw;

    /// <summary>A dynamic body, at rest at the origin.</summary>
    public Body() : this(BodyKind.Dynamic)
    {
    }

    /// <summary>A body of this kind, at rest at the origin.</summary>
    public Body(BodyKind kind)
    {
        Library.Check();
        Raw = boxlock_default_body((uint)kind);
    }

    /// <summary>What moves it.</summary>
    public BodyKind Kind { readonly get => (BodyKind)Raw.kind; set => Raw.kind = (uint)value; }

    /// <summary>Where its origin is.</summary>
    public Vector Position
    {
        readonly get => Raw.position.ToVector();
        set => Raw.position = value.ToRaw();
    }

    /// <summary>How it is turned.</summary>
    public Rotation Rotation
    {
        readonly get => Raw.rotation.ToRotation();
        set => Raw.rotation = value.ToRaw();
    }

    /// <summary>That of its centre of mass.</summary>
    public Vector LinearVelocity
    {
        readonly get => Raw.linear_velocity.ToVector();
        set => Raw.linear_velocity = value.ToRaw();
    }

    /// <summary>In radians a second.</summary>
    public Angular AngularVelocity
    {
        readonly get => Raw.angular_velocity.ToAngular();
        set => Raw.angular_velocity = value.ToRaw();
    }

    /// <summary>The axes along or about which it cannot move.</summary>
    public Locks Locks { readonly get => (Locks)Raw.locks; set => Raw.locks = (uint)value; }

    /// <summary>The default is 1.</summary>
    public float GravityScale
    {
        readonly get => Raw.gravity_scale;
        set => Raw.gravity_scale = value;
    }

    /// <summary>The rate at which its velocity decays, in 1/s.</summary>
    public float LinearDamping
    {
        readonly get => Raw.linear_damping;
        set => Raw.linear_damping = value;
    }

    /// <summary>The rate at which its spin decays, in 1/s.</summary>
    public float AngularDamping
    {
        readonly get => Raw.angular_damping;
        set => Raw.angular_damping = value;
    }

    /// <summary>The speed below which it counts as resting. The default is 0.05.</summary>
    public float SleepSpeed { readonly get => Raw.sleep_speed; set => Raw.sleep_speed = value; }

    /// <summary>It is swept against moving bodies too, other bullets excepted.</summary>
    public bool Bullet
    {
        readonly get => Raw.flags.Has(BOXLOCK_BODY_BULLET);
        set => Raw.flags.Set(BOXLOCK_BODY_BULLET, value);
    }

    /// <summary>Whether it falls asleep at rest, as it does by default.</summary>
    public bool CanSleep
    {
        readonly get => !Raw.flags.Has(BOXLOCK_BODY_NO_SLEEP);
        set => Raw.flags.Set(BOXLOCK_BODY_NO_SLEEP, !value);
    }

    /// <summary>Whether it starts awake, as it does by default.</summary>
    public bool Awake
    {
        readonly get => !Raw.flags.Has(BOXLOCK_BODY_ASLEEP);
        set => Raw.flags.Set(BOXLOCK_BODY_ASLEEP, !value);
    }

    /// <summary>Whether it moves, collides and shows in queries, as it does by default.</summary>
    public bool Enabled
    {
        readonly get => !Raw.flags.Has(BOXLOCK_BODY_DISABLED);
        set => Raw.flags.Set(BOXLOCK_BODY_DISABLED, !value);
    }

    /// <summary>Whether radial fields act on it, as they do by default.</summary>
    public bool Fields
    {
        readonly get => !Raw.flags.Has(BOXLOCK_BODY_NO_FIELDS);
        set => Raw.flags.Set(BOXLOCK_BODY_NO_FIELDS, !value);
    }

    /// <summary>It may turn more than 45 degrees in a step, as a wheel does.</summary>
    public bool FastRotation
    {
        readonly get => Raw.flags.Has(BOXLOCK_BODY_FAST_ROTATION);
        set => Raw.flags.Set(BOXLOCK_BODY_FAST_ROTATION, value);
    }
}
