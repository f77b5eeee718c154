using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Boxlock.Tests;

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"it is not so that {claim}");
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        That(Equals(expected, actual), $"{actual} is {expected}");

    public static void Near(double expected, double actual, double within = 0.02) =>
        That(Math.Abs(expected - actual) <= within, $"{actual} is near {expected}");

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ErrorCode code, string cause, Action call)
    {
        var error = Throws<BoxlockException>(call);
        That(error.Message.Contains(cause), $"`{error.Message}` names `{cause}`");
        Equal(code, error.Code);
    }

    /// <summary>
    /// Gives one stack typed calls and another the lines of a script, which Rust reads. Their
    /// snapshots, which hold every setting, must be the same bytes. The calls must do the same by
    /// way of a batch.
    /// </summary>
    public static void SameAsScript(Action<Commands> calls, params string[] lines)
    {
        using World scripted = Stack(), typed = Stack(), batched = Stack(), untouched = Stack();
        Array.ForEach(lines, line => scripted.Json(Line(line)));
        calls(typed);
        var batch = new Batch();
        calls(batch);
        batched.Apply(batch);
        That(!Bytes(scripted).SequenceEqual(Bytes(untouched)));
        That(Bytes(scripted).SequenceEqual(Bytes(typed)));
        That(Bytes(scripted).SequenceEqual(Bytes(batched)));
    }

    public static byte[] Bytes(World world)
    {
        using var snapshot = world.Save();
        return snapshot.ToBytes();
    }

    /// <summary>Rust's answer to a line.</summary>
    public static JsonNode Ask(this World world, string line) =>
        JsonNode.Parse(world.Json(Line(line)))!;

    /// <summary>There are results, and each is as in the answer.</summary>
    public static void Match<T>(JsonNode? answer, ReadOnlySpan<T> results)
    {
        That(!results.IsEmpty);
        Match(answer, results.ToArray(), "results");
    }

    /// <summary>
    /// Each property is as the answer's key of its name. An answer leaves out what is zero.
    /// </summary>
    public static void Match(JsonNode? answer, object? value, string path = "result")
    {
        switch (value)
        {
            case null:
                That(answer is null, $"{path} is null");
                break;
            case Enum when answer is not null:
                Equal((string?)answer, JsonNamingPolicy.SnakeCaseLower.ConvertName($"{value}"));
                break;
            case IConvertible:
                var expected = answer?.Deserialize(value.GetType());
                expected ??= Activator.CreateInstance(value.GetType());
                That(value.Equals(expected), $"{path}, which is {value}, is {expected}");
                break;
            case IList items:
                Equal(answer!.AsArray().Count, items.Count);
                for (var i = 0; i < items.Count; i++)
                {
                    Match(answer[i], items[i], $"{path}[{i}]");
                }
                break;
            default:
                foreach (var (name, part) in Parts(value))
                {
                    var key = JsonNamingPolicy.SnakeCaseLower.ConvertName(name);
                    Match(answer?[key], part, $"{path}.{name}");
                }
                break;
        }
    }

    private static IEnumerable<(string, object?)> Parts(object value)
    {
        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
        var type = value.GetType();
        return type.Namespace == "System.Numerics"
            ? type.GetFields(Public).Select(field => (field.Name, field.GetValue(value)))
            : type.GetProperties(Public)
                .Where(property => (type.Name, property.Name) != ("Rotation2", "Angle"))
                .Select(property => (property.Name, property.GetValue(value)));
    }
}
