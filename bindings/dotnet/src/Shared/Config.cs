#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>The settings of a world.</summary>
public struct Config
{
    internal boxlock_config Raw;

    /// <summary>The default settings.</summary>
    public Config()
    {
        Library.Check();
        Raw = boxlock_default_config(Dimension.N);
        SimulationVersion = boxlock_simulation_version();
    }

    /// <summary>The default is 10 along -y.</summary>
    public Vector Gravity
    {
        readonly get => Raw.gravity.ToVector();
        set => Raw.gravity = value.ToRaw();
    }

    /// <summary>Steps per second. The default is 60.</summary>
    public float TickRate { readonly get => Raw.tick_rate; set => Raw.tick_rate = value; }

    /// <summary>Solver sub-steps per step. The default is 4.</summary>
    public uint SubSteps { readonly get => Raw.sub_steps; set => Raw.sub_steps = value; }

    /// <summary>
    /// Solver threads, counting the caller's. It changes no result. The default is 1.
    /// </summary>
    public uint Workers { readonly get => Raw.workers; set => Raw.workers = value; }

    /// <summary>Whether resting bodies fall asleep, as they do by default.</summary>
    public bool Sleep
    {
        readonly get => !Raw.flags.Has(BOXLOCK_CONFIG_NO_SLEEP);
        set => Raw.flags.Set(BOXLOCK_CONFIG_NO_SLEEP, !value);
    }

    /// <summary>Whether fast bodies and bullets are swept, as they are by default.</summary>
    public bool Continuous
    {
        readonly get => !Raw.flags.Has(BOXLOCK_CONFIG_NO_CONTINUOUS);
        set => Raw.flags.Set(BOXLOCK_CONFIG_NO_CONTINUOUS, !value);
    }

    /// <summary>
    /// Whether the solver starts from the last step's impulses, as it does by default.
    /// </summary>
    public bool WarmStarting
    {
        readonly get => !Raw.flags.Has(BOXLOCK_CONFIG_NO_WARM_STARTING);
        set => Raw.flags.Set(BOXLOCK_CONFIG_NO_WARM_STARTING, !value);
    }

    /// <summary>Runs the portable build of the engine, which gives the same bits.</summary>
    public bool BaselineSimd
    {
        readonly get => Raw.flags.Has(BOXLOCK_CONFIG_BASELINE_SIMD);
        set => Raw.flags.Set(BOXLOCK_CONFIG_BASELINE_SIMD, value);
    }

    /// <summary>The approach speed above which a contact reports a hit. The default is 1.</summary>
    public float HitSpeed { readonly get => Raw.hit_speed; set => Raw.hit_speed = value; }

    /// <summary>The approach speed above which restitution acts. The default is 1.</summary>
    public float RestitutionSpeed
    {
        readonly get => Raw.restitution_speed;
        set => Raw.restitution_speed = value;
    }

    /// <summary>The speed to which bodies are clamped. The default is 400.</summary>
    public float MaxSpeed { readonly get => Raw.max_speed; set => Raw.max_speed = value; }

    /// <summary>The stiffness of contacts. The default is 30.</summary>
    public float ContactHertz
    {
        readonly get => Raw.contact_hertz;
        set => Raw.contact_hertz = value;
    }

    /// <summary>The damping of contacts, where 1 is critical. The default is 10.</summary>
    public float ContactDampingRatio
    {
        readonly get => Raw.contact_damping_ratio;
        set => Raw.contact_damping_ratio = value;
    }

    /// <summary>How fast overlapping shapes may be pushed apart. The default is 3.</summary>
    public float ContactSpeed
    {
        readonly get => Raw.contact_speed;
        set => Raw.contact_speed = value;
    }

    /// <summary>How many ticks back the history reaches. The default, 0, keeps none.</summary>
    public ulong HistoryTicks
    {
        readonly get => Raw.history_ticks;
        set => Raw.history_ticks = value;
    }

    /// <summary>
    /// A bound on the history's saved states. Less makes going back slower. 0 is 256 MB.
    /// </summary>
    public ulong HistoryBytes
    {
        readonly get => Raw.history_bytes;
        set => Raw.history_bytes = value;
    }

    /// <summary>
    /// The history saves on every tick, so that even the first rollback is cheap.
    /// </summary>
    public bool ExpectRollback
    {
        readonly get => Raw.flags.Has(BOXLOCK_CONFIG_EXPECT_ROLLBACK);
        set => Raw.flags.Set(BOXLOCK_CONFIG_EXPECT_ROLLBACK, value);
    }

    /// <summary>
    /// Each version gives for ever the bits that it was released with. The default is the newest.
    /// </summary>
    public uint SimulationVersion { get; set; }
}
