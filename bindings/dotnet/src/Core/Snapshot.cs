namespace Boxlock;

/// <summary>
/// All of a world at one moment. It can be restored any number of times, into any world with the
/// same dimension and solver settings, and it outlives the world that it came from.
/// </summary>
public sealed unsafe class Snapshot : IDisposable
{
    private readonly SnapshotHandle _handle;

    internal Snapshot(boxlock_snapshot* snapshot) => _handle = new(snapshot);

    /// <summary>
    /// Reads what <see cref="ToBytes(Snapshot)"/> or <c>boxlock run --save</c> wrote. Any bytes are
    /// safe to read.
    /// </summary>
    /// <param name="bytes">The whole file.</param>
    /// <param name="basis">The snapshot that the bytes were written against, if any.</param>
    /// <param name="maxBytes">
    /// The most that they may unpack to. 0 is the library's own limit.
    /// </param>
    /// <param name="sceneOnly">
    /// Reads only definitions, poses and velocities, which a release with other engines can too.
    /// The world is then close to the saved one, but not the same.
    /// </param>
    public static Snapshot FromBytes(
        ReadOnlySpan<byte> bytes, Snapshot? basis = null, uint maxBytes = 0, bool sceneOnly = false)
    {
        Library.Check();
        using var against = UseOrNull(basis);
        var flags = sceneOnly ? BOXLOCK_READ_SCENE_ONLY : 0;
        boxlock_snapshot* snapshot;
        fixed (byte* start = bytes)
        {
            Status.Check(boxlock_snapshot_read(
                start, (uint)bytes.Length, against.Pointer, maxBytes, flags, &snapshot));
        }
        return new(snapshot);
    }

    /// <summary>Writes bytes that give the same world on any machine.</summary>
    /// <param name="basis">
    /// With one, the bytes hold only what differs from it, and the reader needs it too.
    /// </param>
    public byte[] ToBytes(Snapshot? basis = null) =>
        ToBytes(new ResultBuffer<byte>(64 << 10), basis).ToArray();

    /// <summary>
    /// The same into a buffer, for a game that saves often. A snapshot that does not fit is written
    /// twice, and the buffer keeps its size.
    /// </summary>
    public ReadOnlySpan<byte> ToBytes(ResultBuffer<byte> into, Snapshot? basis = null)
    {
        using var snapshot = _handle.Use();
        using var against = UseOrNull(basis);
        Status.Check(Results.Fill<byte, boxlock_snapshot, IntPtr, byte>(
            into, snapshot.Pointer, (IntPtr)against.Pointer,
            static (snapshot, basis, bytes, capacity, count) =>
                boxlock_snapshot_write(snapshot, (boxlock_snapshot*)basis, bytes, capacity, count),
            out var bytes));
        return bytes;
    }

    /// <summary>Frees it.</summary>
    public void Dispose() => _handle.Dispose();

    internal static SnapshotHandle.Lease Use(Snapshot snapshot) =>
        (snapshot ?? throw new ArgumentNullException(nameof(snapshot)))._handle.Use();

    private static SnapshotHandle.Lease UseOrNull(Snapshot? snapshot) =>
        snapshot is null ? default : snapshot._handle.Use();
}
