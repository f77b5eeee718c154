namespace Boxlock.Native;

internal sealed unsafe class SnapshotHandle(boxlock_snapshot* pointer)
    : Handle<boxlock_snapshot>(pointer, "Snapshot")
{
    protected override void Destroy() => boxlock_snapshot_destroy(Pointer);
}

internal sealed unsafe class FormHandle(boxlock_form* pointer)
    : Handle<boxlock_form>(pointer, "Form")
{
    protected override void Destroy() => boxlock_form_destroy(Pointer);
}

internal sealed unsafe class SmootherHandle(boxlock_smoother* pointer)
    : Handle<boxlock_smoother>(pointer, "Smoother")
{
    protected override void Destroy() => boxlock_smoother_destroy(Pointer);
}

internal sealed unsafe class RigHandle(boxlock_rig* pointer) : Handle<boxlock_rig>(pointer, "Rig")
{
    protected override void Destroy() => boxlock_rig_destroy(Pointer);
}

internal sealed unsafe class SkeletonHandle(boxlock_skeleton* pointer)
    : Handle<boxlock_skeleton>(pointer, "Skeleton")
{
    protected override void Destroy() => boxlock_skeleton_destroy(Pointer);
}
