using System.Buffers;

#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

public sealed unsafe partial class World
{
    /// <summary>Advances many worlds, across the processor's cores.</summary>
    /// <param name="worlds">Any number of worlds.</param>
    /// <param name="ticks">How far each goes. Without it, each takes one tick.</param>
    /// <exception cref="BoxlockException">
    /// That of the first world that failed. The others have taken all their ticks.
    /// </exception>
    public static void StepAll(ReadOnlySpan<World> worlds, ReadOnlySpan<uint> ticks = default)
    {
        if (!ticks.IsEmpty && ticks.Length != worlds.Length)
        {
            throw new ArgumentException("There must be one for each world.", nameof(ticks));
        }
        var sessions = ArrayPool<IntPtr>.Shared.Rent(worlds.Length);
        var statuses = ArrayPool<int>.Shared.Rent(worlds.Length);
        var held = ArrayPool<SessionHandle>.Shared.Rent(worlds.Length);
        var count = 0;
        try
        {
            for (; count < worlds.Length; count++)
            {
                held[count] = SessionOf(worlds[count]);
                (sessions[count], statuses[count]) = ((IntPtr)held[count].Enter(), BOXLOCK_OK);
            }
            int status;
            fixed (IntPtr* all = sessions)
            fixed (uint* each = ticks)
            fixed (int* outcomes = statuses)
            {
                status = boxlock_step_all((boxlock_session**)all, (uint)count, each, outcomes);
            }
            for (var i = 0; i < count; i++)
            {
                held[i].Check(statuses[i]);
            }
            Status.Check(status);
        }
        finally
        {
            foreach (var session in held.AsSpan(0, count))
            {
                session.DangerousRelease();
            }
            ArrayPool<SessionHandle>.Shared.Return(held, clearArray: true);
            ArrayPool<IntPtr>.Shared.Return(sessions);
            ArrayPool<int>.Shared.Return(statuses);
        }
    }
}
