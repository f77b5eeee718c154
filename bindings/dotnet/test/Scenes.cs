#if D2
global using Vector = System.Numerics.Vector2;
#else
global using Vector = System.Numerics.Vector3;
#endif
using System.Diagnostics;
using System.Text.RegularExpressions;

namespace Boxlock.Tests;

/// <summary>What lets one test serve both dimensions, and the scenes that several use.</summary>
internal static partial class Scenes
{
#if D2
    public const int N = 2;

    public static Vector V(float x, float y, float _ = 0) => new(x, y);

    public static float Spin(float z) => z;

    public static Rotation2 Turn(float angle) => Rotation2.FromAngle(angle);
#else
    public const int N = 3;

    public static Vector V(float x, float y, float z = 0) => new(x, y, z);

    public static Vector Spin(float z) => new(0, 0, z);

    public static System.Numerics.Quaternion Turn(float angle) =>
        Rotations.FromAxisAngle(Vector.UnitZ, angle);
#endif

    public static string Header => $$"""{"boxlock":1,"dimension":{{N}}}""";

    /// <summary>The checkout, for the files that the other hosts' tests use too.</summary>
    public static string Repository => Setting("REPOSITORY");

    /// <summary>
    /// A line of a script in which ' is a quote, and V, Spin and Turn are as they are here.
    /// </summary>
    public static string Line(string text) =>
        Call().Replace(text.Replace('\'', '"').ReplaceLineEndings(" "), call =>
        {
            var numbers = call.Groups[2].Value;
            return (call.Groups[1].Value, N) switch
            {
                ("V", _) => $"[{string.Join(',', numbers.Split(',').Append("0").Take(N))}]",
                ("Spin", 3) => $"[0,0,{numbers}]",
                ("Turn", 3) => $$"""{"axis":[0,0,1],"angle":{{numbers}}}""",
                _ => numbers,
            };
        });

    /// <summary>The scene of <c>tests/hosts</c>, up to its first step.</summary>
    public static World Stack(Config? config = null)
    {
        var world = new World(config ?? new() { HistoryTicks = 600 });
        world.Spawn(1, new(BodyKind.Static) { Position = V(0, -0.5f) }, Box(20, 0.5f, 20));
        var ball = new Shape(Geometry.Ball(0.5f)) { Density = 4, Restitution = 0.25f };
        world.Spawn(2, new() { Position = V(-6, 1) }, ball);
        for (var i = 0u; i < 4; i++)
        {
            var position = V(0.125f * i, 0.5f + 1.25f * i, 0.0625f * i);
            world.Spawn(10 + i, new() { Position = position }, Box(0.5f, 0.5f, 0.5f));
        }
        return world;
    }

    /// <summary>Adds the entity 20, a character that stands on the stack's floor.</summary>
    public static World WithCharacter(this World world)
    {
        var capsule = Geometry.Capsule(V(0, 0.25f), V(0, 1.5f), 0.25f);
        world.Spawn(20, new(BodyKind.Kinematic) { Position = V(2, 0) }, capsule);
        return world;
    }

    public static Geometry Box(float x, float y, float z) => Geometry.Box(V(x, y, z));

    public static World Run(this World world, int ticks)
    {
        for (var i = 0; i < ticks; i++)
        {
            world.Step();
        }
        return world;
    }

    /// <summary>Runs Rust's command line on a script, and gives the lines that it prints.</summary>
    public static string[] CommandLine(string[] arguments, params string[] script)
    {
        var start = new ProcessStartInfo(Setting("BOXLOCK"), arguments)
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        using var process = Process.Start(start)!;
        process.StandardInput.Write(string.Concat(script.Select(line => line + '\n')));
        process.StandardInput.Close();
        var output = process.StandardOutput.ReadToEnd();
        return output.Split('\n', StringSplitOptions.RemoveEmptyEntries);
    }

    private static string Setting(string name) => Environment.GetEnvironmentVariable(name)
        ?? throw new InvalidOperationException($"set {name}");

    [GeneratedRegex(@"\b(V|Spin|Turn)\(([^)]*)\)")]
    private static partial Regex Call();
}
