#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// Says where to draw each body in a frame: between its last two ticks, and with a rollback's
/// correction spread over the frames that follow. It changes nothing in the world.
/// </summary>
public sealed unsafe class Smoother : IDisposable
{
    private readonly SessionHandle _session;
    private readonly SmootherHandle _smoother;
    private boxlock_frame _frame;

    /// <summary>A smoother for a world. It has no bodies until its first update.</summary>
    public Smoother(World world)
    {
        _session = World.SessionOf(world);
        _frame = boxlock_default_frame(0, 0);
        boxlock_smoother* smoother;
        _session.Leave(boxlock_smoother_create(_session.Enter(), &smoother));
        _smoother = new(smoother);
    }

    /// <summary>
    /// The seconds in which what is left of a correction halves. 0 shows it at once.
    /// </summary>
    public float HalfLife { get => _frame.half_life; set => _frame.half_life = value; }

    /// <summary>A correction of more than this many metres is shown at once.</summary>
    public float MaxCorrection
    {
        get => _frame.max_correction;
        set => _frame.max_correction = value;
    }

    /// <summary>
    /// Works out a frame. Call it once for each, after that frame's steps and rollbacks.
    /// </summary>
    /// <param name="alpha">The share of a tick that has passed since the last one.</param>
    /// <param name="seconds">The time since the last frame.</param>
    public void Update(float alpha, float seconds)
    {
        using var smoother = _smoother.Use();
        var frame = _frame with { alpha = alpha, seconds = seconds };
        _session.Leave(boxlock_smooth(_session.Enter(), smoother.Pointer, &frame));
    }

    /// <summary>
    /// The bodies that are new in this frame or are drawn elsewhere than in the last, sorted.
    /// </summary>
    public ReadOnlySpan<BodyPose> Changed(ResultBuffer<BodyPose>? into = null) =>
        Copy<BodyPose, boxlock_drawn_body>(into, boxlock_smoother_copy_changed);

    /// <summary>The bodies that the last frame had and this one has not, sorted.</summary>
    public ReadOnlySpan<ulong> Removed(ResultBuffer<ulong>? into = null) =>
        Copy<ulong, ulong>(into, boxlock_smoother_copy_removed);

    /// <summary>Where to draw a body in this frame.</summary>
    public Pose GetPose(ulong entity)
    {
        using var smoother = _smoother.Use();
        boxlock_pose pose;
        Status.Check(boxlock_smoother_get_pose(smoother.Pointer, entity, &pose));
        return pose.ToPose();
    }

    /// <summary>Frees it.</summary>
    public void Dispose() => _smoother.Dispose();

    private ReadOnlySpan<T> Copy<T, TRecord>(
        ResultBuffer<T>? into, Copier<boxlock_smoother, TRecord> copy)
        where T : unmanaged where TRecord : unmanaged
    {
        using var smoother = _smoother.Use();
        Status.Check(Results.Fill(into, smoother.Pointer, copy, out var results));
        return results;
    }
}
