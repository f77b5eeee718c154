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
#if D3

    /// <summary>
    /// A ball and socket. The limit is on its twist about z, and its motor acts as friction.
    /// </summary>
    Spherical = (int)BOXLOCK_JOINT_SPHERICAL,
#endif
}

/// <summary>
/// Holds a frame on one body to a frame on another. Giving a limit, spring or motor turns it on.
/// </summary>
public struct Joint
{
    internal boxlock_joint Raw;

    /// <summary>A joint between the origins of two bodies.</summary>
    public Joint(JointKind kind, ulong entityA, ulong entityB)
    {
        Library.Check();
        Raw = boxlock_default_joint((uint)kind, entityA, entityB);
    }

    /// <summary>What it allows.</summary>
    public readonly JointKind Kind => (JointKind)Raw.kind;

    /// <summary>The first body.</summary>
    public ulong EntityA { readonly get => Raw.entity_a; set => Raw.entity_a = value; }

    /// <summary>The second body.</summary>
    public ulong EntityB { readonly get => Raw.entity_b; set => Raw.entity_b = value; }

    /// <summary>In the first body's frame.</summary>
    public Pose FrameA { readonly get => Raw.frame_a.ToPose(); set => Raw.frame_a = value.ToRaw(); }

    /// <summary>In the second body's frame.</summary>
    public Pose FrameB { readonly get => Raw.frame_b.ToPose(); set => Raw.frame_b = value.ToRaw(); }

    /// <summary>
    /// The length, angle or translation at which it rests. A rod is 1 m long by default.
    /// </summary>
    public float Target { readonly get => Raw.target; set => Raw.target = value; }

    /// <summary>The range of its length, angle or translation.</summary>
    public Limit? Limit
    {
        readonly get => Raw.flags.Has(BOXLOCK_ENABLE_LIMIT) ? new(Raw.lower, Raw.upper) : null;
        set => (Raw.lower, Raw.upper) = Raw.flags.Give(BOXLOCK_ENABLE_LIMIT, value);
    }

    /// <summary>What pulls it to its target. A wheel has one of 1 Hz by default.</summary>
    public Spring? Spring
    {
        readonly get =>
            Raw.flags.Has(BOXLOCK_ENABLE_SPRING) ? new(Raw.hertz, Raw.damping_ratio) : null;
        set => (Raw.hertz, Raw.damping_ratio) = Raw.flags.Give(BOXLOCK_ENABLE_SPRING, value);
    }

    /// <summary>What drives it.</summary>
    public Motor? Motor
    {
        readonly get =>
            Raw.flags.Has(BOXLOCK_ENABLE_MOTOR) ? new(Raw.motor_speed, Raw.motor_max) : null;
        set => (Raw.motor_speed, Raw.motor_max) = Raw.flags.Give(BOXLOCK_ENABLE_MOTOR, value);
    }
#if D3

    /// <summary>The largest angle between the z axes of a spherical joint's frames.</summary>
    public float? ConeLimit
    {
        readonly get => Raw.flags.Has(BOXLOCK_ENABLE_CONE_LIMIT) ? Raw.cone_limit : null;
        set => Raw.cone_limit = Raw.flags.Give(BOXLOCK_ENABLE_CONE_LIMIT, value);
    }
#endif

    /// <summary>The two bodies still collide with each other.</summary>
    public bool CollideConnected
    {
        readonly get => Raw.flags.Has(BOXLOCK_ENABLE_COLLISION);
        set => Raw.flags.Set(BOXLOCK_ENABLE_COLLISION, value);
    }

    /// <summary>The stiffness of the rigid parts. The default is 60.</summary>
    public float ConstraintHertz
    {
        readonly get => Raw.constraint_hertz;
        set => Raw.constraint_hertz = value;
    }

    /// <summary>The damping of the rigid parts. The default is 2.</summary>
    public float ConstraintDampingRatio
    {
        readonly get => Raw.constraint_damping_ratio;
        set => Raw.constraint_damping_ratio = value;
    }

    /// <summary>
    /// Each step whose reaction force reaches this reports an event. The default is never.
    /// </summary>
    public float ForceThreshold
    {
        readonly get => Raw.force_threshold;
        set => Raw.force_threshold = value;
    }

    /// <summary>The same for the reaction torque.</summary>
    public float TorqueThreshold
    {
        readonly get => Raw.torque_threshold;
        set => Raw.torque_threshold = value;
    }
}
