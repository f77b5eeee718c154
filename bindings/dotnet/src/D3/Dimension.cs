global using Angular = System.Numerics.Vector3;
global using Rotation = System.Numerics.Quaternion;
global using Tangent = System.Numerics.Vector3;
global using Vector = System.Numerics.Vector3;

namespace Boxlock.D3;

/// <summary>What makes the shared source 3D: its types, and how the C ABI spells them.</summary>
internal static class Dimension
{
    public const uint N = 3;

    public static boxlock_vec3 ToRaw(this Vector vector) =>
        new() { x = vector.X, y = vector.Y, z = vector.Z };

    public static boxlock_rotation ToRaw(this Rotation rotation) =>
        new() { x = rotation.X, y = rotation.Y, z = rotation.Z, w = rotation.W };

    public static boxlock_vec3 ToRawTangent(this Tangent tangent) => tangent.ToRaw();

    public static Tangent ToTangent(this boxlock_vec3 raw) => raw.ToVector();

    public static Vector ToVector(this boxlock_vec3 raw) => new(raw.x, raw.y, raw.z);

    public static Angular ToAngular(this boxlock_vec3 raw) => raw.ToVector();

    public static Rotation ToRotation(this boxlock_rotation raw) => new(raw.x, raw.y, raw.z, raw.w);
}
