using System.Text.Json;
using Boxlock;
using Boxlock.D3;

namespace Example;

/// <summary>
/// Runs a duel without waiting for anyone. When an input comes late, it goes back to that input's
/// tick and plays the ticks since then again.
/// </summary>
internal sealed class Server : IDisposable
{
    /// <summary>How late an input may be.</summary>
    private const ulong Window = 30;

    private readonly Duel _duel;
    private readonly ulong _firstTick;

    /// <summary>What the world does not keep for us, for each tick of the window.</summary>
    private readonly Frame[] _frames = new Frame[Window + 1];

    public Server() : this(Duel.NewWorld(Window), default)
    {
    }

    private Server(World world, Frame now)
    {
        World = world;
        _duel = new(world);
        _firstTick = world.Tick;
        At(world.Tick) = now;
    }

    public World World { get; }

    public Score Score => At(World.Tick).Score;

    public static Server Load(string path)
    {
        var (now, bytes) = JsonSerializer.Deserialize<SaveFile>(File.ReadAllText(path), Json)!;
        using var snapshot = Snapshot.FromBytes(bytes);
        return new(World.FromSnapshot(snapshot), now);
    }

    public void Save(string path)
    {
        using var snapshot = World.Save();
        var file = new SaveFile(At(World.Tick), snapshot.ToBytes());
        File.WriteAllText(path, JsonSerializer.Serialize(file, Json));
    }

    public void Tick()
    {
        var now = At(World.Tick);
        now.Score = _duel.Advance(now.Score, now.Red, now.Blue);
        At(World.Tick) = now;
    }

    /// <summary>
    /// Takes a player's newest input. One that is too late acts from the oldest tick that it can.
    /// </summary>
    public void Receive(ulong ship, ulong tick, Input input)
    {
        var present = World.Tick;
        tick = Math.Clamp(tick, present - Math.Min(present - _firstTick, Window), present);
        for (var later = tick; later <= present; later++)
        {
            ref var frame = ref At(later);
            frame = ship == Duel.Red ? frame with { Red = input } : frame with { Blue = input };
        }
        if (tick < present)
        {
            World.Rewind(tick);
        }
        for (; tick < present; tick++)
        {
            var (score, red, blue) = At(tick);
            At(tick + 1).Score = _duel.Advance(score, red, blue);
        }
    }

    public void Dispose() => World.Dispose();

    private static JsonSerializerOptions Json { get; } = new() { IncludeFields = true };

    private ref Frame At(ulong tick) => ref _frames[tick % (ulong)_frames.Length];

    private record struct Frame(Score Score, Input Red, Input Blue);

    private sealed record SaveFile(Frame Now, byte[] World);
}
