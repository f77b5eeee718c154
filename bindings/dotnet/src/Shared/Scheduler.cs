#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// Has a world carry out each command as the step from a tick begins. Going back to before a
/// command was scheduled undoes that too.
/// </summary>
public sealed unsafe class Scheduler : Commands
{
    private readonly SessionHandle _session;

    internal Scheduler(SessionHandle session) => _session = session;

    /// <summary>The present tick or a later one. Set it to use this scheduler again.</summary>
    public ulong Tick { get; set; }

    private protected override Arena.Scope Open() => Arena.Scratch();

    private protected override void Submit(boxlock_command* command) =>
        _session.Leave(boxlock_schedule(_session.Enter(), Tick, command));
}

public sealed unsafe partial class World
{
    /// <summary>
    /// Takes commands for a later tick, as in <c>world.Schedule(90).Remove(shot)</c>.
    /// </summary>
    public Scheduler Schedule(ulong tick) => new(_session) { Tick = tick };

    /// <summary>Cancels all that is scheduled for a tick or a later one.</summary>
    public void Unschedule(ulong fromTick = 0) => Leave(boxlock_unschedule(Enter(), fromTick));

    /// <summary>
    /// Why each command that fell due in the last step was refused. A step goes on without it.
    /// </summary>
    public IReadOnlyList<BoxlockException> Skipped()
    {
        uint count;
        var status = boxlock_copy_skipped(Enter(), null, 0, &count);
        Leave(status == BOXLOCK_BUFFER_TOO_SMALL ? BOXLOCK_OK : status);
        if (count == 0)
        {
            return [];
        }
        return _session.Copy<boxlock_scheduled, boxlock_scheduled>(null, boxlock_copy_skipped)
            .ToArray()
            .Select((command, index) => new BoxlockException(command.status, SkippedMessage(index)))
            .ToArray();
    }

    private string SkippedMessage(int index) => Text.Decode(
        _session.Copy<byte, uint, byte>(new(256), (uint)index, boxlock_copy_skipped_message));
}
