namespace Boxlock.Native;

internal sealed unsafe class SmootherHandle(boxlock_smoother* pointer)
    : Handle<boxlock_smoother>(pointer, "Smoother")
{
    protected override bool ReleaseHandle()
    {
        boxlock_smoother_destroy(Pointer);
        return true;
    }
}
