namespace Boxlock.D3;

public partial struct Joint
{
    /// <summary>The largest angle between the z axes of a spherical joint's frames.</summary>
    public float? ConeLimit
    {
        readonly get => _raw.flags.Has(BOXLOCK_ENABLE_CONE_LIMIT) ? _raw.cone_limit : null;
        set => _raw.cone_limit = _raw.flags.Give(BOXLOCK_ENABLE_CONE_LIMIT, value);
    }

    /// <summary>
    /// Where a spherical joint's spring rests, as the second frame is seen from the first.
    /// </summary>
    public Rotation TargetRotation
    {
        readonly get => _more.target_rotation.ToRotation();
        set => _more.target_rotation = value.ToRaw();
    }

    /// <summary>The spring that steers a wheel to its <see cref="SteeringAngle"/>.</summary>
    public Spring? SteeringSpring
    {
        readonly get => _more.extras.Has(BOXLOCK_EXTRA_STEERING)
            ? new(_more.steering_hertz, _more.steering_damping_ratio)
            : null;
        set => (_more.steering_hertz, _more.steering_damping_ratio) =
            _more.extras.Give(BOXLOCK_EXTRA_STEERING, value);
    }

    /// <summary>Where a wheel is steered to.</summary>
    public float SteeringAngle
    {
        readonly get => _more.steering_angle;
        set => _more.steering_angle = value;
    }

    /// <summary>The most that steers it.</summary>
    public float MaxSteeringTorque
    {
        readonly get => _more.max_steering_torque;
        set => _more.max_steering_torque = value;
    }

    /// <summary>The range of its steering angle.</summary>
    public Limit? SteeringLimit
    {
        readonly get => _more.extras.Has(BOXLOCK_EXTRA_STEERING_LIMIT)
            ? new(_more.lower_steering, _more.upper_steering)
            : null;
        set => (_more.lower_steering, _more.upper_steering) =
            _more.extras.Give(BOXLOCK_EXTRA_STEERING_LIMIT, value);
    }
}
