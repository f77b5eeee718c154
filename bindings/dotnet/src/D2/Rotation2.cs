using System.Numerics;

namespace Boxlock.D2;

/// <summary>
/// A counter-clockwise rotation in the plane. It holds the whole angle where a quaternion holds
/// half of it, so neither converts to the other by itself.
/// </summary>
/// <param name="Cos">The cosine of the angle.</param>
/// <param name="Sin">The sine of the angle.</param>
public readonly record struct Rotation2(float Cos, float Sin)
{
    /// <summary>No rotation. A world reads the default value as this too.</summary>
    public static Rotation2 Identity => new(1, 0);

    /// <summary>The angle, from -pi to pi, with the same bits on every machine.</summary>
    public float Angle
    {
        get
        {
            Library.Check();
            return boxlock_angle_2d(this.ToRaw());
        }
    }

    /// <summary>
    /// The rotation by an angle. Unlike <see cref="MathF.Sin"/>, it is the same on every machine.
    /// </summary>
    public static Rotation2 FromAngle(float angle)
    {
        Library.Check();
        return boxlock_rotation_2d(angle).ToRotation();
    }

    /// <summary>The same turn about +z, for drawing.</summary>
    public Quaternion ToQuaternion() => Quaternion.CreateFromAxisAngle(Vector3.UnitZ, Angle);
}
