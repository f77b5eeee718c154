#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>Settings of a body to change. What is null stays as it is.</summary>
public struct BodyChange
{
    /// <inheritdoc cref="Body.Kind"/>
    public BodyKind? Kind { get; set; }

    /// <inheritdoc cref="Body.Locks"/>
    public Locks? Locks { get; set; }

    /// <inheritdoc cref="Body.GravityScale"/>
    public float? GravityScale { get; set; }

    /// <inheritdoc cref="Body.LinearDamping"/>
    public float? LinearDamping { get; set; }

    /// <inheritdoc cref="Body.AngularDamping"/>
    public float? AngularDamping { get; set; }

    /// <inheritdoc cref="Body.SleepSpeed"/>
    public float? SleepSpeed { get; set; }

    /// <inheritdoc cref="Body.Bullet"/>
    public bool? Bullet { get; set; }

    /// <inheritdoc cref="Body.CanSleep"/>
    public bool? CanSleep { get; set; }

    /// <inheritdoc cref="Body.Awake"/>
    public bool? Awake { get; set; }

    /// <inheritdoc cref="Body.Enabled"/>
    public bool? Enabled { get; set; }

    /// <inheritdoc cref="Body.Fields"/>
    public bool? Fields { get; set; }

    internal readonly boxlock_body_change ToRaw()
    {
        boxlock_body_change raw = default;
        raw.kind = (uint)raw.changes.Give(BOXLOCK_CHANGE_KIND, Kind);
        raw.locks = (uint)raw.changes.Give(BOXLOCK_CHANGE_LOCKS, Locks);
        raw.gravity_scale = raw.changes.Give(BOXLOCK_CHANGE_GRAVITY_SCALE, GravityScale);
        raw.linear_damping = raw.changes.Give(BOXLOCK_CHANGE_LINEAR_DAMPING, LinearDamping);
        raw.angular_damping = raw.changes.Give(BOXLOCK_CHANGE_ANGULAR_DAMPING, AngularDamping);
        raw.sleep_speed = raw.changes.Give(BOXLOCK_CHANGE_SLEEP_SPEED, SleepSpeed);
        Switch(BOXLOCK_BODY_BULLET, Bullet);
        Switch(BOXLOCK_BODY_NO_SLEEP, !CanSleep);
        Switch(BOXLOCK_BODY_ASLEEP, !Awake);
        Switch(BOXLOCK_BODY_DISABLED, !Enabled);
        Switch(BOXLOCK_BODY_NO_FIELDS, !Fields);
        return raw;

        void Switch(uint flag, bool? on)
        {
            raw.set_flags.Set(flag, on == true);
            raw.clear_flags.Set(flag, on == false);
        }
    }
}
