global using Angular = float;
global using Rotation = Boxlock.D2.Rotation2;
global using Tangent = float;
global using Vector = System.Numerics.Vector2;

namespace Boxlock.D2;

/// <summary>What makes the shared source 2D: its types, and how the C ABI spells them.</summary>
internal static class Dimension
{
    public const uint N = 2;

    public static boxlock_vec3 ToRaw(this Vector vector) => new() { x = vector.X, y = vector.Y };

    public static boxlock_vec3 ToRaw(this Angular angular) => new() { z = angular };

    public static boxlock_rotation ToRaw(this Rotation rotation) =>
        new() { z = rotation.Sin, w = rotation.Cos };

    /// <summary>
    /// A surface's velocity is one number too, but lies along x where a spin lies along z.
    /// </summary>
    public static boxlock_vec3 ToRawTangent(this Tangent tangent) => new() { x = tangent };

    public static Tangent ToTangent(this boxlock_vec3 raw) => raw.x;

    public static Vector ToVector(this boxlock_vec3 raw) => new(raw.x, raw.y);

    public static Angular ToAngular(this boxlock_vec3 raw) => raw.z;

    public static Rotation ToRotation(this boxlock_rotation raw) => new(raw.w, raw.z);
}
