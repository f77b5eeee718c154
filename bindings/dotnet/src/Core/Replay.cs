namespace Boxlock;

/// <summary>
/// Replay files of either dimension. <c>World.FromReplay</c> plays one tick by tick.
/// </summary>
public static unsafe class Replay
{
    /// <summary>
    /// Plays a file, checks every step against its digest, and gives the last tick and digest.
    /// </summary>
    /// <exception cref="BoxlockException">A step differs, or the file cannot be read.</exception>
    public static (ulong Tick, ulong Digest) Verify(ReadOnlySpan<byte> file, uint workers = 1)
    {
        Library.Check();
        ulong tick, digest;
        fixed (byte* bytes = file)
        {
            Status.Check(boxlock_verify(bytes, (uint)file.Length, workers, &tick, &digest));
        }
        return (tick, digest);
    }
}
