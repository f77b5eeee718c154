namespace Boxlock;

/// <summary>
/// A tree of bones, each on a hinge. A <c>Skeleton</c> makes it a ragdoll or hit boxes.
/// </summary>
public sealed unsafe class Rig : IDisposable
{
    private Rig(boxlock_rig* rig)
    {
        Handle = new(rig);
        uint count;
        _ = boxlock_rig_copy_bones(rig, null, 0, &count);
        BoneCount = (int)count;
    }

    /// <summary>How many bones it has, and so how many values a pose.</summary>
    public int BoneCount { get; }

    internal RigHandle Handle { get; }

    /// <summary>Reads the text of a rig file.</summary>
    /// <param name="text">The whole file.</param>
    /// <param name="lenient">
    /// Also reads it as editors save it, with any line ends and spacing.
    /// </param>
    public static Rig Parse(string text, bool lenient = false)
    {
        Library.Check();
        var bytes = System.Text.Encoding.UTF8.GetBytes(text);
        boxlock_rig* rig;
        fixed (byte* start = bytes)
        {
            var flags = lenient ? BOXLOCK_RIG_LENIENT : 0;
            Status.Check(boxlock_rig_read(start, (uint)bytes.Length, flags, &rig));
        }
        return new(rig);
    }

    /// <summary>Frees it. Its skeletons stay usable.</summary>
    public void Dispose() => Handle.Dispose();
}

/// <summary>What moves a ragdoll's joint toward its value.</summary>
public readonly struct JointDrive
{
    internal readonly boxlock_joint_drive Raw;

    private JointDrive(boxlock_joint_drive raw) => Raw = raw;

    /// <summary>It has no target, and resists turning with a torque.</summary>
    public static JointDrive Limp(float maxTorque) =>
        new(new() { kind = BOXLOCK_DRIVE_LIMP, max_torque = maxTorque });

    /// <summary>A spring rests at the value. It is given once.</summary>
    public static JointDrive Spring(float hertz, float dampingRatio) =>
        new(new() { kind = BOXLOCK_DRIVE_SPRING, hertz = hertz, damping_ratio = dampingRatio });

    /// <summary>
    /// A motor runs at the speed that would arrive in so many seconds. It must be given before
    /// every step.
    /// </summary>
    public static JointDrive Motor(float maxTorque, float seconds) =>
        new(new() { kind = BOXLOCK_DRIVE_MOTOR, max_torque = maxTorque, seconds = seconds });
}
