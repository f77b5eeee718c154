using System.Runtime.InteropServices;

namespace Boxlock.Native;

/// <summary>Owns a native object, and frees it only once no call is using it.</summary>
internal abstract unsafe class Handle<T> : SafeHandle where T : unmanaged
{
    private readonly string _owner;
    private volatile bool _disposed;

    protected Handle(T* pointer, string owner) : base(IntPtr.Zero, ownsHandle: true)
    {
        SetHandle((IntPtr)pointer);
        _owner = owner;
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected T* Pointer => (T*)handle;

    /// <summary>Holds the object for a block of code.</summary>
    public Lease Use()
    {
        Enter();
        return new(this);
    }

    /// <summary>Holds the object until <see cref="SafeHandle.DangerousRelease"/>.</summary>
    public T* Enter()
    {
        // The base class would let calls in for as long as those of other threads overlap.
        if (_disposed)
        {
            ThrowDisposed();
        }
        var added = false;
        DangerousAddRef(ref added);
        return Pointer;
    }

    protected abstract void Destroy();

    protected sealed override bool ReleaseHandle()
    {
        Destroy();
        return true;
    }

    protected override void Dispose(bool disposing)
    {
        _disposed = true;
        base.Dispose(disposing);
    }

    private void ThrowDisposed() => throw new ObjectDisposedException(_owner);

    /// <summary>The default lease stands for NULL.</summary>
    public readonly ref struct Lease(Handle<T>? handle)
    {
        public T* Pointer => handle is null ? null : handle.Pointer;

        public void Dispose() => handle?.DangerousRelease();
    }
}
