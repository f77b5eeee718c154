#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>What a joint allows.</summary>
public enum JointKind
{
    /// <summary>
    /// A rod of length <see cref="Joint.Target"/>. With a spring it may stretch: one of 0 Hz with a
    /// limit is a rope.
    /// </summary>
    Distance = (int)BOXLOCK_JOINT_DISTANCE,

    /// <summary>A hinge about the frames' z.</summary>
    Revolute = (int)BOXLOCK_JOINT_REVOLUTE,

    /// <summary>A slider along the first frame's x.</summary>
    Prismatic = (int)BOXLOCK_JOINT_PRISMATIC,

    /// <summary>Glue, which a spring softens. It has no limit or motor.</summary>
    Weld = (int)BOXLOCK_JOINT_WELD,

    /// <summary>
    /// The second body travels along the first frame's x, and the motor spins it.
    /// </summary>
    Wheel = (int)BOXLOCK_JOINT_WHEEL,

    /// <summary>No constraint, only no collision. It has no limit, spring or motor.</summary>
    Filter = (int)BOXLOCK_JOINT_FILTER,

    /// <summary>
    /// A drive toward a relative velocity or pose. It may have springs, but no limit or
    /// <see cref="Joint.Motor"/>.
    /// </summary>
    Motor = (int)BOXLOCK_JOINT_MOTOR,
#if D3

    /// <summary>
    /// A ball and socket. The limit is on its twist about z, and its motor acts as friction.
    /// </summary>
    Spherical = (int)BOXLOCK_JOINT_SPHERICAL,

    /// <summary>
    /// A spring that keeps the frames' z axes parallel. It has no limit or motor.
    /// </summary>
    Parallel = (int)BOXLOCK_JOINT_PARALLEL,
#endif
}

/// <summary>
/// Holds a frame on one body to a frame on another. Giving a limit, spring or motor turns it on.
/// </summary>
public partial struct Joint
{
    private boxlock_joint _raw;

    /// <summary>The settings that only some kinds have.</summary>
    private boxlock_full_joint _more;

    internal Joint(in boxlock_full_joint raw) => (_raw, _more) = (raw.joint, raw);

    /// <summary>A joint between the origins of two bodies.</summary>
    public Joint(JointKind kind, ulong entityA, ulong entityB)
    {
        Library.Check();
        _raw = boxlock_default_joint((uint)kind, entityA, entityB);
    }

    /// <summary>What it allows.</summary>
    public readonly JointKind Kind => (JointKind)_raw.kind;

    /// <summary>The first body.</summary>
    public ulong EntityA { readonly get => _raw.entity_a; set => _raw.entity_a = value; }

    /// <summary>The second body.</summary>
    public ulong EntityB { readonly get => _raw.entity_b; set => _raw.entity_b = value; }

    /// <summary>In the first body's frame.</summary>
    public Pose FrameA
    {
        readonly get => _raw.frame_a.ToPose();
        set => _raw.frame_a = value.ToRaw();
    }

    /// <summary>In the second body's frame.</summary>
    public Pose FrameB
    {
        readonly get => _raw.frame_b.ToPose();
        set => _raw.frame_b = value.ToRaw();
    }

    /// <summary>
    /// The length, angle or translation at which it rests. A rod is 1 m long by default.
    /// </summary>
    public float Target { readonly get => _raw.target; set => _raw.target = value; }

    /// <summary>The range of its length, angle or translation.</summary>
    public Limit? Limit
    {
        readonly get => _raw.flags.Has(BOXLOCK_ENABLE_LIMIT) ? new(_raw.lower, _raw.upper) : null;
        set => (_raw.lower, _raw.upper) = _raw.flags.Give(BOXLOCK_ENABLE_LIMIT, value);
    }

    /// <summary>What pulls it to its target. A wheel has one of 1 Hz by default.</summary>
    public Spring? Spring
    {
        readonly get =>
            _raw.flags.Has(BOXLOCK_ENABLE_SPRING) ? new(_raw.hertz, _raw.damping_ratio) : null;
        set => (_raw.hertz, _raw.damping_ratio) = _raw.flags.Give(BOXLOCK_ENABLE_SPRING, value);
    }

    /// <summary>What drives it.</summary>
    public Motor? Motor
    {
        readonly get =>
            _raw.flags.Has(BOXLOCK_ENABLE_MOTOR) ? new(_raw.motor_speed, _raw.motor_max) : null;
        set => (_raw.motor_speed, _raw.motor_max) = _raw.flags.Give(BOXLOCK_ENABLE_MOTOR, value);
    }

    /// <summary>The two bodies still collide with each other.</summary>
    public bool CollideConnected
    {
        readonly get => _raw.flags.Has(BOXLOCK_ENABLE_COLLISION);
        set => _raw.flags.Set(BOXLOCK_ENABLE_COLLISION, value);
    }

    /// <summary>The stiffness of the rigid parts. The default is 60.</summary>
    public float ConstraintHertz
    {
        readonly get => _raw.constraint_hertz;
        set => _raw.constraint_hertz = value;
    }

    /// <summary>The damping of the rigid parts. The default is 2.</summary>
    public float ConstraintDampingRatio
    {
        readonly get => _raw.constraint_damping_ratio;
        set => _raw.constraint_damping_ratio = value;
    }

    /// <summary>
    /// Each step whose reaction force reaches this reports an event. The default is never.
    /// </summary>
    public float ForceThreshold
    {
        readonly get => _raw.force_threshold;
        set => _raw.force_threshold = value;
    }

    /// <summary>The same for the reaction torque.</summary>
    public float TorqueThreshold
    {
        readonly get => _raw.torque_threshold;
        set => _raw.torque_threshold = value;
    }

    /// <summary>The range of the force of a distance joint's spring. Tension is negative.</summary>
    public Limit? SpringForce
    {
        readonly get => _more.extras.Has(BOXLOCK_EXTRA_SPRING_FORCE)
            ? new(_more.lower_spring_force, _more.upper_spring_force)
            : null;
        set => (_more.lower_spring_force, _more.upper_spring_force) =
            _more.extras.Give(BOXLOCK_EXTRA_SPRING_FORCE, value);
    }

    /// <summary>In a weld or a motor joint, <see cref="Spring"/> acts on position alone.</summary>
    public bool LinearSpringOnly
    {
        readonly get => _more.extras.Has(BOXLOCK_EXTRA_LINEAR_SPRING_ONLY);
        set => _more.extras.Set(BOXLOCK_EXTRA_LINEAR_SPRING_ONLY, value);
    }

    /// <summary>In a weld or a motor joint, a spring of its own for rotation.</summary>
    public Spring? AngularSpring
    {
        readonly get => _more.extras.Has(BOXLOCK_EXTRA_ANGULAR_SPRING)
            ? new(_more.angular_hertz, _more.angular_damping_ratio)
            : null;
        set => (_more.angular_hertz, _more.angular_damping_ratio) =
            _more.extras.Give(BOXLOCK_EXTRA_ANGULAR_SPRING, value);
    }

    /// <summary>The relative velocity that a motor joint drives toward.</summary>
    public Vector LinearVelocity
    {
        readonly get => _more.linear_velocity.ToVector();
        set => _more.linear_velocity = value.ToRaw();
    }

    /// <summary>
    /// The relative spin that a motor joint, or a spherical joint's motor, drives toward.
    /// </summary>
    public Angular AngularVelocity
    {
        readonly get => _more.angular_velocity.ToAngular();
        set => _more.angular_velocity = value.ToRaw();
    }

    /// <summary>The most that a motor joint gives to reach its velocity.</summary>
    public float MaxForce { readonly get => _more.max_force; set => _more.max_force = value; }

    /// <summary>
    /// The most that a motor joint gives to reach its spin, or that a parallel joint gives.
    /// </summary>
    public float MaxTorque
    {
        readonly get => _raw.kind == BOXLOCK_JOINT_PARALLEL ? _raw.motor_max : _more.max_torque;
        set => (_raw.kind == BOXLOCK_JOINT_PARALLEL ? ref _raw.motor_max : ref _more.max_torque) =
            value;
    }

    /// <summary>The most that a motor joint's spring pulls with.</summary>
    public float MaxSpringForce
    {
        readonly get => _more.max_spring_force;
        set => _more.max_spring_force = value;
    }

    /// <summary>The most that a motor joint's spring turns with.</summary>
    public float MaxSpringTorque
    {
        readonly get => _more.max_spring_torque;
        set => _more.max_spring_torque = value;
    }

    internal readonly boxlock_full_joint ToRaw() => _more with { joint = _raw };
}
