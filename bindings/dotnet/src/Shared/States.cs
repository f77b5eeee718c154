#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>Where a body is and how it moves: the state that the digest covers.</summary>
public readonly record struct BodyState
{
    internal readonly boxlock_body_state Raw;

    /// <summary>The body's id.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>What moves it.</summary>
    public BodyKind Kind => (BodyKind)Raw.kind;

    /// <summary>Where its origin is.</summary>
    public Vector Position => Raw.position.ToVector();

    /// <summary>How it is turned.</summary>
    public Rotation Rotation => Raw.rotation.ToRotation();

    /// <summary>That of its centre of mass.</summary>
    public Vector LinearVelocity => Raw.linear_velocity.ToVector();

    /// <summary>In radians a second.</summary>
    public Angular AngularVelocity => Raw.angular_velocity.ToAngular();

    /// <summary>False for a sleeping, static or disabled body.</summary>
    public bool Awake => Raw.awake != 0;
}

/// <summary>Where a body is: all that a renderer needs.</summary>
public readonly record struct BodyPose
{
    internal readonly boxlock_body_pose Raw;

    /// <summary>The body's id.</summary>
    public ulong Entity => Raw.entity;

    /// <summary>Where its origin is.</summary>
    public Vector Position => Raw.position.ToVector();

    /// <summary>How it is turned.</summary>
    public Rotation Rotation => Raw.rotation.ToRotation();
}

/// <summary>How a joint stands, and what it bore in the last step.</summary>
public readonly record struct JointState
{
    internal readonly boxlock_joint_state Raw;

    /// <summary>The reaction force.</summary>
    public Vector Force => Raw.force.ToVector();

    /// <summary>The reaction torque.</summary>
    public Angular Torque => Raw.torque.ToAngular();

    /// <summary>
    /// A revolute joint's angle, a spherical one's twist or a 3D wheel's steering.
    /// </summary>
    public float Angle => Raw.angle;

    /// <summary>A prismatic joint's travel or a distance joint's length.</summary>
    public float Translation => Raw.translation;
}
