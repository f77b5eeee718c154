namespace Boxlock.Native;

/// <summary>A C function that copies records out of a handle.</summary>
internal unsafe delegate int Copier<THandle, TRecord>(
    THandle* handle, TRecord* items, uint capacity, uint* count)
    where THandle : unmanaged where TRecord : unmanaged;

/// <summary>The same with further arguments, which a static lambda cannot capture.</summary>
internal unsafe delegate int Copier<THandle, TArguments, TRecord>(
    THandle* handle, TArguments arguments, TRecord* items, uint capacity, uint* count)
    where THandle : unmanaged where TRecord : unmanaged;

/// <summary>
/// The C ABI's way with buffers: call, and if there was too little room, grow and call again. A
/// result has the layout of its record, so the library writes straight into the buffer.
/// </summary>
internal static unsafe class Results
{
    public static int Fill<T, THandle, TRecord>(
        ResultBuffer<T>? buffer, THandle* handle, Copier<THandle, TRecord> copy,
        out ReadOnlySpan<T> results)
        where T : unmanaged where THandle : unmanaged where TRecord : unmanaged =>
        Fill<T, THandle, Copier<THandle, TRecord>, TRecord>(
            buffer, handle, copy,
            static (handle, copy, items, capacity, count) => copy(handle, items, capacity, count),
            out results);

    public static int Fill<T, THandle, TArguments, TRecord>(
        ResultBuffer<T>? buffer, THandle* handle, TArguments arguments,
        Copier<THandle, TArguments, TRecord> copy, out ReadOnlySpan<T> results)
        where T : unmanaged where THandle : unmanaged where TRecord : unmanaged
    {
        if (sizeof(T) != sizeof(TRecord))
        {
            throw new InvalidOperationException($"{typeof(T)} is not a {typeof(TRecord)}");
        }
        buffer ??= new();
        while (true)
        {
            var items = buffer.Items;
            uint count = 0;
            int status;
            fixed (T* start = items)
            {
                status = copy(handle, arguments, (TRecord*)start, (uint)items.Length, &count);
            }
            if (status != BOXLOCK_BUFFER_TOO_SMALL)
            {
                results = status == BOXLOCK_OK ? items.AsSpan(0, (int)count) : default;
                return status;
            }
            buffer.Reserve(count);
        }
    }
}
