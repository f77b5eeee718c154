#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// A position and a rotation. A world reads the default value as the origin, unturned.
/// </summary>
/// <param name="Position">Where it is.</param>
/// <param name="Rotation">How it is turned.</param>
public readonly record struct Pose(Vector Position, Rotation Rotation)
{
    /// <summary>A position with no rotation.</summary>
    public Pose(Vector position) : this(position, Rotation.Identity)
    {
    }

    internal boxlock_pose ToRaw() =>
        new() { position = Position.ToRaw(), rotation = Rotation.ToRaw() };
}

internal static class RawPose
{
    public static Pose ToPose(this boxlock_pose raw) =>
        new(raw.position.ToVector(), raw.rotation.ToRotation());
}
