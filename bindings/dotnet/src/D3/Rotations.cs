namespace Boxlock.D3;

/// <summary>
/// Rotations with the same bits on every machine, which <see cref="Rotation.CreateFromAxisAngle"/>
/// does not promise.
/// </summary>
public static class Rotations
{
    /// <summary>The right-handed rotation about an axis of any length but zero.</summary>
    public static Rotation FromAxisAngle(Vector axis, float angle)
    {
        Library.Check();
        return boxlock_rotation_3d(axis.ToRaw(), angle).ToRotation();
    }
}
