namespace Boxlock;

/// <summary>What a query sees. The default is every solid shape, now.</summary>
public struct QueryOptions
{
    /// <summary>What the query counts as. A shape's mask must have one of these bits.</summary>
    public ulong? CategoryBits { get; set; }

    /// <summary>What it looks for. A shape's category must have one of these bits.</summary>
    public ulong? MaskBits { get; set; }

    /// <summary>Whether it sees sensors too.</summary>
    public bool IncludeSensors { get; set; }

    /// <summary>
    /// A tick of the history to look at instead of the present, which is not disturbed.
    /// </summary>
    public ulong? Tick { get; set; }

    internal readonly unsafe boxlock_query_options ToRaw(ulong* exclude, int excludeCount) => new()
    {
        category_bits = CategoryBits ?? ulong.MaxValue,
        mask_bits = MaskBits ?? ulong.MaxValue,
        tick = Tick ?? 0,
        flags = (IncludeSensors ? BOXLOCK_QUERY_SENSORS : 0)
            | (Tick is null ? 0 : BOXLOCK_QUERY_AT_TICK),
        exclude_count = (uint)excludeCount,
        exclude = exclude,
    };
}
