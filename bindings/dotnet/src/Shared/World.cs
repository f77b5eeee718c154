using System.Runtime.InteropServices;

#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// A physics world that gives the same bits for the same commands, on every machine. Any thread may
/// call it: reads and queries run in parallel, and changes take turns.
/// </summary>
public sealed unsafe partial class World : Commands, IDisposable
{
    private readonly SessionHandle _session;

    /// <summary>An empty world with the default settings.</summary>
    public World() : this(new Config())
    {
    }

    /// <summary>An empty world at tick 0.</summary>
    public World(in Config config)
    {
        var raw = config.Raw with { dimension = Dimension.N };
        boxlock_session* session;
        Status.Check(
            boxlock_create_with_version(Library.Host, &raw, config.SimulationVersion, &session));
        _session = new(session, nameof(World));
    }

    /// <summary>
    /// Takes over a session that was made from a file, which may be of the other dimension.
    /// </summary>
    private World(boxlock_session* session, string source)
    {
        _session = new(session, nameof(World));
        var dimension = Config.Raw.dimension;
        if (dimension != Dimension.N)
        {
            Dispose();
            var message = $"the {source} is {dimension}D, and this world is {Dimension.N}D";
            throw new BoxlockException(BOXLOCK_INVALID, message);
        }
    }

    /// <summary>
    /// Its <c>boxlock_session*</c>, for the calls of <see cref="NativeMethods"/>.
    /// </summary>
    public SafeHandle Handle => _session;

    /// <summary>Advances one tick.</summary>
    public void Step() => Leave(boxlock_step(Enter()));

    /// <summary>
    /// Carries out a batch in order, and stops at the first command that is refused. Those before
    /// it stay done.
    /// </summary>
    public void Apply(Batch batch)
    {
        using var scope = Batch.Read(batch, out var commands);
        fixed (boxlock_command* start = commands)
        {
            Leave(boxlock_apply(Enter(), start, (uint)commands.Length, null));
        }
    }

    /// <summary>
    /// Carries out all of a batch or, if a command is refused, none. It costs a snapshot.
    /// </summary>
    public void ApplyAll(Batch batch)
    {
        using var scope = Batch.Read(batch, out var commands);
        fixed (boxlock_command* start = commands)
        {
            Leave(boxlock_apply_all(Enter(), start, (uint)commands.Length));
        }
    }

    /// <summary>
    /// Adds a shape to a body, and gives its index: the one after the highest that the body has
    /// ever had.
    /// </summary>
    public new uint AddShape(ulong entity, in Shape shape)
    {
        using var arena = Open();
        var raw = shape.ToRaw(arena);
        uint index;
        Leave(boxlock_add_shape(Enter(), entity, &raw, &index));
        return index;
    }

    /// <summary>Turns on a joint's motor, or changes it.</summary>
    public void SetJointMotor(ulong joint, Motor motor) =>
        Leave(boxlock_set_joint_motor(Enter(), joint, motor.Speed, motor.Max));

    /// <summary>
    /// Walks a character, which slides along what it meets and is where it ends up at once.
    /// </summary>
    /// <param name="entity">The character.</param>
    /// <param name="move">Where it tries to go, and how.</param>
    /// <param name="exclude">At most 16 bodies that it walks through.</param>
    public new CharacterState MoveCharacter(
        ulong entity, in CharacterMove move, ReadOnlySpan<ulong> exclude = default)
    {
        CharacterState state;
        fixed (ulong* excluded = exclude)
        {
            var walk = move.ToRaw(excluded, exclude.Length);
            Leave(boxlock_walk_character(Enter(), entity, &walk, &state.Raw));
        }
        return state;
    }

    /// <summary>
    /// Carries out one line of a script, other than its header, and gives the answer. Unlike a
    /// <see cref="Runner"/>, it throws if the line is refused.
    /// </summary>
    public string Json(string line) => _session.Answer(line, throwRefusal: true);

    /// <summary>Frees the world once no call is using it. Its snapshots stay usable.</summary>
    public void Dispose() => _session.Dispose();

    internal static SessionHandle SessionOf(World world) =>
        (world ?? throw new ArgumentNullException(nameof(world)))._session;

    private protected override Arena.Scope Open() => Arena.Scratch();

    private protected override void Submit(boxlock_command* command)
    {
        var status = boxlock_apply(Enter(), command, 1, null);
        _session.Leave(status, needless: "commands[0]: ");
    }

    private boxlock_session* Enter() => _session.Enter();

    private void Leave(int status) => _session.Leave(status);
}
