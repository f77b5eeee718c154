#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

public sealed unsafe partial class World
{
    /// <summary>
    /// The world at the first tick of a replay file, for <see cref="Play"/> to go on with.
    /// </summary>
    /// <param name="replay">The bytes of a file of this dimension.</param>
    /// <param name="workers">Solver threads, counting the caller's.</param>
    public static World FromReplay(ReadOnlySpan<byte> replay, uint workers = 1)
    {
        boxlock_session* session;
        fixed (byte* bytes = replay)
        {
            Status.Check(boxlock_create_from_replay(
                Library.Host, bytes, (uint)replay.Length, workers, &session));
        }
        return new(session, nameof(replay));
    }

    /// <summary>
    /// Plays the next tick of the world's replay file, or gives false at its end.
    /// </summary>
    /// <exception cref="BoxlockException">The tick has another digest than the file's.</exception>
    public bool Play()
    {
        uint stepped;
        Leave(boxlock_play(Enter(), &stepped));
        return stepped != 0;
    }

    /// <summary>
    /// Writes a replay file from now on, with the ticks that survive every rollback.
    /// </summary>
    /// <param name="path">The file to create or replace.</param>
    /// <param name="states">Whether each step also has the state of every body.</param>
    public void Record(string path, bool states = false)
    {
        // GetFullPath refuses a null, and a NUL that would cut the path short.
        fixed (byte* text = Text.Encode(Path.GetFullPath(path)))
        {
            Leave(boxlock_record(Enter(), text, states ? BOXLOCK_RECORD_STATES : 0));
        }
    }

    /// <summary>
    /// Closes the replay file. An error in writing stops the recording and not the world, and is
    /// thrown here.
    /// </summary>
    public void StopRecording() => Leave(boxlock_stop_recording(Enter()));

    /// <summary>
    /// The last seconds as a replay file, for a bug report. It needs
    /// <see cref="Config.HistoryTicks"/>, but no recording.
    /// </summary>
    /// <param name="seconds">How far back it begins, if the history reaches so far.</param>
    /// <param name="states">Whether each step also has the state of every body.</param>
    public byte[] ReplayOfLast(float seconds, bool states = false) =>
        _session.Copy<byte, (float Seconds, uint Flags), byte>(
            new(1 << 20), (seconds, states ? BOXLOCK_RECORD_STATES : 0),
            static (session, last, bytes, capacity, count) =>
                boxlock_copy_replay(session, last.Seconds, last.Flags, bytes, capacity, count))
        .ToArray();
}
