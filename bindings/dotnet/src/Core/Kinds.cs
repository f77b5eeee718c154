namespace Boxlock;

/// <summary>What moves a body.</summary>
public enum BodyKind
{
    /// <summary>Nothing but a teleport.</summary>
    Static = (int)BOXLOCK_KIND_STATIC,

    /// <summary>The velocity or target that it is given.</summary>
    Kinematic = (int)BOXLOCK_KIND_KINEMATIC,

    /// <summary>Forces, contacts and joints.</summary>
    Dynamic = (int)BOXLOCK_KIND_DYNAMIC,
}

/// <summary>The world axes along or about which a body cannot move.</summary>
[Flags]
public enum Locks
{
    /// <summary>It moves freely.</summary>
    None = 0,

    /// <summary>Along x.</summary>
    LinearX = (int)BOXLOCK_LOCK_LINEAR_X,

    /// <summary>Along y.</summary>
    LinearY = (int)BOXLOCK_LOCK_LINEAR_Y,

    /// <summary>Along z.</summary>
    LinearZ = (int)BOXLOCK_LOCK_LINEAR_Z,

    /// <summary>About x.</summary>
    AngularX = (int)BOXLOCK_LOCK_ANGULAR_X,

    /// <summary>About y.</summary>
    AngularY = (int)BOXLOCK_LOCK_ANGULAR_Y,

    /// <summary>About z, which is the one way to turn in 2D.</summary>
    AngularZ = (int)BOXLOCK_LOCK_ANGULAR_Z,

    /// <summary>About any axis.</summary>
    Rotation = AngularX | AngularY | AngularZ,
}

/// <summary>What an event reports. Later releases may add kinds.</summary>
public enum EventKind
{
    /// <summary>Two solid shapes began to touch.</summary>
    Begin = (int)BOXLOCK_EVENT_BEGIN,

    /// <summary>They struck each other faster than the hit speed.</summary>
    Hit = (int)BOXLOCK_EVENT_HIT,

    /// <summary>
    /// They no longer touch. An end that a command caused comes with the next step.
    /// </summary>
    End = (int)BOXLOCK_EVENT_END,

    /// <summary>The side B entered the sensor A.</summary>
    SensorBegin = (int)BOXLOCK_EVENT_SENSOR_BEGIN,

    /// <summary>The side B left the sensor A.</summary>
    SensorEnd = (int)BOXLOCK_EVENT_SENSOR_END,

    /// <summary>A joint bore its threshold force or torque. The sides are its bodies.</summary>
    JointThreshold = (int)BOXLOCK_EVENT_JOINT_THRESHOLD,
}
