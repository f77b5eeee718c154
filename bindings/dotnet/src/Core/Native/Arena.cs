using System.Runtime.InteropServices;

namespace Boxlock.Native;

/// <summary>
/// Memory that does not move, for records that point at each other. It is handed out in order and
/// taken back all at once, so its steady use allocates nothing.
/// </summary>
internal sealed unsafe class Arena
{
    private const long BlockSize = 16 << 10;

    /// <summary>
    /// A block beyond this, such as a mesh's, is not worth keeping for the next use.
    /// </summary>
    private const long LargestKept = 16 << 20;

    [ThreadStatic]
    private static Arena? s_scratch;

    private readonly List<IntPtr> _blocks = [];
    private readonly List<FormHandle> _forms = [];
    private long _size;
    private long _used;

    ~Arena() => Free(_blocks.Count);

    /// <summary>This thread's arena, for the arguments of one call.</summary>
    public static Scope Scratch() => new(s_scratch ??= new(), isScratch: true);

    /// <summary>Gives this thread the arena to itself. What it writes is kept.</summary>
    public Scope Lock()
    {
        Monitor.Enter(this);
        return new(this, isScratch: false);
    }

    public void Clear()
    {
        _used = 0;
        _size = _size > LargestKept ? 0 : _size;
        Free(_size == 0 ? _blocks.Count : _blocks.Count - 1);
    }

    private void* Allocate(long size)
    {
        size = (size + 7) & ~7;
        if (_used + size > _size)
        {
            var grown = Math.Max(size, Math.Max(2 * _size, BlockSize));
            _blocks.Add(Marshal.AllocHGlobal(checked((nint)grown)));
            (_size, _used) = (grown, 0);
        }
        _used += size;
        return (byte*)_blocks[^1] + _used - size;
    }

    /// <summary>Frees the oldest blocks, and lets go of every form.</summary>
    private void Free(int oldest)
    {
        for (var i = 0; i < oldest; i++)
        {
            Marshal.FreeHGlobal(_blocks[i]);
        }
        _blocks.RemoveRange(0, oldest);
        foreach (var form in _forms)
        {
            form.DangerousRelease();
        }
        _forms.Clear();
    }

    public readonly ref struct Scope(Arena arena, bool isScratch)
    {
        public T* Allocate<T>(int count) where T : unmanaged =>
            count == 0 ? null : (T*)arena.Allocate((long)count * sizeof(T));

        public T* Put<T>(in T record) where T : unmanaged
        {
            var copy = Allocate<T>(1);
            *copy = record;
            return copy;
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            var copy = Allocate<T>(items.Length);
            items.CopyTo(new(copy, items.Length));
            return copy;
        }

        /// <summary>Keeps a form alive for as long as the records that name it.</summary>
        public boxlock_form* Hold(FormHandle form)
        {
            var pointer = form.Enter();
            arena._forms.Add(form);
            return pointer;
        }

        public void Dispose()
        {
            if (isScratch)
            {
                arena.Clear();
            }
            else
            {
                Monitor.Exit(arena);
            }
        }
    }
}
