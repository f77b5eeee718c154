#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// Commands that are kept, for a world to carry out in one call. It holds copies of what it is
/// given, and can be applied any number of times, to any worlds.
/// </summary>
public sealed unsafe class Batch : Commands
{
    private readonly Arena _arena = new();
    private boxlock_command[] _commands = new boxlock_command[16];

    /// <summary>How many commands it holds.</summary>
    public int Count { get; private set; }

    /// <summary>Forgets its commands, and keeps their memory for the next.</summary>
    public void Clear()
    {
        using var arena = Open();
        Count = 0;
        _arena.Clear();
    }

    /// <summary>Gives the commands, which stay as they are until the scope ends.</summary>
    internal static Arena.Scope Read(Batch batch, out ReadOnlySpan<boxlock_command> commands)
    {
        var scope = (batch ?? throw new ArgumentNullException(nameof(batch))).Open();
        commands = batch._commands.AsSpan(0, batch.Count);
        return scope;
    }

    private protected override Arena.Scope Open() => _arena.Lock();

    private protected override void Submit(boxlock_command* command)
    {
        using var arena = Open();
        if (Count == _commands.Length)
        {
            Array.Resize(ref _commands, 2 * Count);
        }
        _commands[Count++] = *command;
    }
}
