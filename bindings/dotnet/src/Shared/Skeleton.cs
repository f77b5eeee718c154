#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>How a rig becomes bodies.</summary>
public struct SkeletonOptions
{
    /// <summary>
    /// Bone i is the entity <c>FirstId + i</c>, and the joint at its base has the same number.
    /// </summary>
    public ulong FirstId { get; set; }

    /// <summary>
    /// Of the capsule along each bone, which it has unless <see cref="Shapes"/> are given.
    /// </summary>
    public float Radius { get; set; }

    /// <summary>
    /// One for each bone, in its frame: the origin is at its base, and x is along it.
    /// </summary>
    public Shape[]? Shapes { get; set; }

    /// <summary>Bones that no joint links collide with each other.</summary>
    public bool SelfCollision { get; set; }
#if D3

    /// <summary>The shoulders and hips.</summary>
    public BallJoint[]? BallJoints { get; set; }
#endif

    internal readonly unsafe boxlock_skeleton_options ToRaw(Arena.Scope arena)
    {
        ReadOnlySpan<Shape> shapes = Shapes;
#if D3
        ReadOnlySpan<BallJoint> joints = BallJoints;
#endif
        return new()
        {
            dimension = Dimension.N,
            flags = SelfCollision ? BOXLOCK_SKELETON_SELF_COLLISION : 0,
            first_id = FirstId,
            radius = Radius,
            shape_count = (uint)shapes.Length,
            shapes = Shape.ToRaw(shapes, arena),
#if D3
            ball_joint_count = (uint)joints.Length,
            ball_joints = (boxlock_ball_joint*)arena.Copy(joints),
#endif
        };
    }
}

/// <summary>
/// A rig with a body for each bone. It never changes, so a rollback has nothing of it to restore. A
/// placement is where the root is, and the values are each bone's angle in turns.
/// </summary>
public sealed unsafe class Skeleton : IDisposable
{
    private readonly SkeletonHandle _handle;

    /// <summary>A skeleton with its own copy of a rig, which in 2D must be planar.</summary>
    public Skeleton(Rig rig, in SkeletonOptions options)
    {
        using var bones = (rig ?? throw new ArgumentNullException(nameof(rig))).Handle.Use();
        using var arena = Arena.Scratch();
        var raw = options.ToRaw(arena);
        boxlock_skeleton* skeleton;
        Status.Check(boxlock_skeleton_create(bones.Pointer, &raw, &skeleton));
        _handle = new(skeleton);
    }

    private delegate int Poser(
        boxlock_session* session, boxlock_skeleton* skeleton, boxlock_pose* placement,
        double* values, uint count);

    /// <summary>Creates a dynamic body for each bone, and a joint for each but the root.</summary>
    public void SpawnRagdoll(World world, Pose placement, ReadOnlySpan<double> values = default) =>
        Place(boxlock_spawn_ragdoll, world, placement, values);

    /// <summary>Creates a kinematic body for each bone, and no joints.</summary>
    public void SpawnHitBoxes(World world, Pose placement, ReadOnlySpan<double> values = default) =>
        Place(boxlock_spawn_hit_boxes, world, placement, values);

    /// <summary>Moves hit boxes to a pose during the next step, pushing what they meet.</summary>
    public void SetTarget(World world, Pose placement, ReadOnlySpan<double> values) =>
        Place(boxlock_set_skeleton_target, world, placement, values);

    /// <summary>Puts hit boxes or a ragdoll in a pose at once, keeping their velocities.</summary>
    public void Teleport(World world, Pose placement, ReadOnlySpan<double> values) =>
        Place(boxlock_teleport_skeleton, world, placement, values);

    /// <summary>Turns hit boxes into a ragdoll, which goes on moving as they were.</summary>
    public void Release(World world)
    {
        using var skeleton = _handle.Use();
        var session = World.SessionOf(world);
        session.Leave(boxlock_release_skeleton(session.Enter(), skeleton.Pointer));
    }

    /// <summary>
    /// Joins a ragdoll's root to another body, at a placement in that body's frame.
    /// </summary>
    public void Mount(World world, ulong entity, Pose placement)
    {
        using var skeleton = _handle.Use();
        var session = World.SessionOf(world);
        var pose = placement.ToRaw();
        session.Leave(boxlock_mount_skeleton(session.Enter(), skeleton.Pointer, entity, &pose));
    }

    /// <summary>
    /// Drives a ragdoll's joints toward a pose, with one drive for all or one for each.
    /// </summary>
    public void Drive(
        World world, ReadOnlySpan<double> values, params ReadOnlySpan<JointDrive> drives)
    {
        using var skeleton = _handle.Use();
        var session = World.SessionOf(world);
        fixed (double* turns = values)
        fixed (JointDrive* raw = drives)
        {
            session.Leave(boxlock_drive_skeleton(
                session.Enter(), skeleton.Pointer, turns, (uint)values.Length,
                (boxlock_joint_drive*)raw, (uint)drives.Length));
        }
    }

    /// <summary>Each bone's value, measured from where the bodies are.</summary>
    public ReadOnlySpan<double> Values(World world, ResultBuffer<double>? into = null)
    {
        using var skeleton = _handle.Use();
        return World.SessionOf(world).Copy<double, IntPtr, double>(
            into, (IntPtr)skeleton.Pointer,
            static (session, skeleton, values, capacity, count) => boxlock_copy_skeleton_values(
                session, (boxlock_skeleton*)skeleton, values, capacity, count));
    }

    /// <summary>Removes every bone's body, and with them the joints.</summary>
    public void Remove(World world)
    {
        using var skeleton = _handle.Use();
        var session = World.SessionOf(world);
        session.Leave(boxlock_remove_skeleton(session.Enter(), skeleton.Pointer));
    }

    /// <summary>Frees it, and leaves its bodies where they are.</summary>
    public void Dispose() => _handle.Dispose();

    private void Place(Poser place, World world, Pose placement, ReadOnlySpan<double> values)
    {
        using var skeleton = _handle.Use();
        var session = World.SessionOf(world);
        var pose = placement.ToRaw();
        fixed (double* turns = values)
        {
            session.Leave(
                place(session.Enter(), skeleton.Pointer, &pose, turns, (uint)values.Length));
        }
    }
}
