namespace Boxlock;

/// <summary>
/// Memory for the results of a call, which grows when it must. A call that is given one allocates
/// nothing else, and its span is good until the buffer is next used. A call that is given none
/// returns a span of its own.
/// </summary>
/// <param name="capacity">How many results fit before it first grows.</param>
public sealed class ResultBuffer<T>(int capacity = 16) where T : unmanaged
{
    internal T[] Items { get; private set; } =
        new T[capacity >= 0 ? capacity : throw new ArgumentOutOfRangeException(nameof(capacity))];

    internal void Reserve(uint count)
    {
        if (count > Items.Length)
        {
            Items = new T[Math.Max(count, Math.Min(2L * Items.Length, 1 << 30))];
        }
    }
}
