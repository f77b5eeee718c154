#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

public sealed unsafe partial class World
{
    /// <summary>
    /// The oldest and newest ticks that can be reached, or null if there are none.
    /// </summary>
    public (ulong First, ulong Last)? History
    {
        get
        {
            ulong first, last;
            Leave(boxlock_get_history(Enter(), &first, &last));
            return first <= last ? (first, last) : null;
        }
    }

    /// <summary>A new world with the settings and state of a snapshot.</summary>
    /// <param name="snapshot">One of this dimension.</param>
    /// <param name="workers">Solver threads, counting the caller's.</param>
    public static World FromSnapshot(Snapshot snapshot, uint workers = 1)
    {
        using var saved = Snapshot.Use(snapshot);
        boxlock_session* session;
        Status.Check(boxlock_create_from_snapshot(Library.Host, saved.Pointer, workers, &session));
        return new(session, nameof(snapshot));
    }

    /// <summary>Saves this very moment, pending forces included. It needs no history.</summary>
    public Snapshot Save()
    {
        boxlock_snapshot* snapshot;
        Leave(boxlock_save(Enter(), &snapshot));
        return new(snapshot);
    }

    /// <summary>
    /// Saves the world as it was at a tick of the history, without what was scheduled.
    /// </summary>
    public Snapshot SaveAt(ulong tick)
    {
        boxlock_snapshot* snapshot;
        Leave(boxlock_save_at(Enter(), tick, &snapshot));
        return new(snapshot);
    }

    /// <summary>Saves this very moment over an old snapshot, reusing its memory.</summary>
    public void SaveInto(Snapshot snapshot)
    {
        using var saved = Snapshot.Use(snapshot);
        Leave(boxlock_save_into(Enter(), saved.Pointer));
    }

    /// <summary>Returns to a saved moment, and forgets all that came later.</summary>
    public void Restore(Snapshot snapshot)
    {
        using var saved = Snapshot.Use(snapshot);
        Leave(boxlock_restore(Enter(), saved.Pointer));
    }

    /// <summary>
    /// Ends the setup: the scene as it stands is tick 0, and later commands can be rolled back.
    /// Without this call, the first step makes it.
    /// </summary>
    public void Start() => Leave(boxlock_start(Enter()));

    /// <summary>
    /// Returns to the state just after a step, before any command given at that tick, and forgets
    /// all that came later. It needs <see cref="Config.HistoryTicks"/>.
    /// </summary>
    public void Rewind(ulong tick) => Leave(boxlock_rewind(Enter(), tick));

    /// <summary>
    /// Moves back or forward to a tick, and keeps the recorded future for <see cref="Step"/> to
    /// replay. The first new command drops that future.
    /// </summary>
    public void Seek(ulong tick) => Leave(boxlock_seek(Enter(), tick));

    /// <summary>The digest that was recorded for a tick of the history.</summary>
    public ulong GetDigestAt(ulong tick)
    {
        ulong digest;
        Leave(boxlock_get_digest_at(Enter(), tick, &digest));
        return digest;
    }

    /// <summary>A body as it was at a tick of the history. The present is not disturbed.</summary>
    public BodyState GetBodyAt(ulong tick, ulong entity)
    {
        BodyState state;
        Leave(boxlock_get_body_at(Enter(), tick, entity, &state.Raw));
        return state;
    }
}
