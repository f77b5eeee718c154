using System.Runtime.InteropServices;

namespace Boxlock.Native;

/// <summary>
/// The records as this runtime lays them out. Its memory lasts as long as the process.
/// </summary>
internal sealed unsafe class LayoutTable
{
    private readonly List<boxlock_layout> _rows = [];
    private byte* _record;
    private byte* _start;

    public void Record(string name, void* start, void* end)
    {
        _record = Keep(name);
        _start = (byte*)start;
        Field(null, start, end);
    }

    public void Field(string? name, void* start, void* end) => _rows.Add(new()
    {
        record = _record,
        field = Keep(name),
        offset = (uint)((byte*)start - _start),
        size = (uint)((byte*)end - (byte*)start),
    });

    public boxlock_host* ToHost(uint abiVersion, string buildId) => Keep(new boxlock_host
    {
        abi_version = abiVersion,
        layout_count = (uint)_rows.Count,
        layout = Keep<boxlock_layout>([.. _rows]),
        build_id = Keep(buildId),
    });

    private static byte* Keep(string? text) => (byte*)Marshal.StringToCoTaskMemUTF8(text);

    private static T* Keep<T>(params ReadOnlySpan<T> items) where T : unmanaged
    {
        var copy = (T*)Marshal.AllocHGlobal(items.Length * sizeof(T));
        items.CopyTo(new(copy, items.Length));
        return copy;
    }
}
