using System.Globalization;
using System.Text;
using System.Text.Json.Nodes;

namespace Boxlock.Tests;

/// <summary>The digests here are those of Rust's command line.</summary>
internal static class HistoryTests
{
    private static readonly string[] s_scene =
        File.ReadAllLines($"{Repository}/tests/hosts/scene{N}.jsonl");

    private const string Scratch = "history.tmp";

    private static readonly Vector s_throw = V(32, 4, 0.5f);

    public static void ARollbackComesToRustsDigest()
    {
        using var world = Stack().Run(30);
        var atThirty = world.GetBody(2);
        world.ApplyImpulse(2, V(-5, 9));
        world.Run(20).Rewind(30);
        world.ApplyImpulse(2, s_throw);
        var answers = CommandLine(["run", "-"], s_scene);
        Equal(DigestOf(answers[^1]), world.Run(90).Digest);
        Equal(DigestOf(answers[^3]), world.GetDigestAt(30));
        Equal(atThirty, world.GetBodyAt(30, 2));
        using var past = world.SaveAt(30);
        using var fork = World.FromSnapshot(past);
        Equal(DigestOf(answers[^3]), fork.Digest);

        world.Seek(10);
        Equal((10ul, (0ul, 120ul)), (world.Tick, world.History));
        Equal(DigestOf(answers[^1]), world.Run(110).Digest);
    }

    public static void SnapshotFilesGoToAndFromTheCommandLine()
    {
        var expected = DigestOf(CommandLine(["run", "-"], s_scene)[^1]);
        CommandLine(["run", "-", "--save", Scratch], s_scene[..^2]);
        using var theirs = Snapshot.FromBytes(File.ReadAllBytes(Scratch));
        using var loaded = World.FromSnapshot(theirs, workers: 2);
        loaded.ApplyImpulse(2, s_throw);
        Equal(expected, loaded.Run(90).Digest);

        using var world = Stack().Run(30);
        File.WriteAllBytes(Scratch, Bytes(world));
        var rest = CommandLine(["run", "-", "--load", Scratch], [Header, .. s_scene[^2..]]);
        Equal(expected, DigestOf(rest[^1]));
    }

    public static void ASnapshotIsRestoredReusedAndWrittenAgainstABasis()
    {
        using var world = Stack(new Config());
        using Snapshot level = world.Save(), later = world.Save();
        var digest = world.Run(30).Digest;
        world.SaveInto(later);
        world.Restore(level);
        Equal(digest, world.Run(30).Digest);

        var changes = later.ToBytes(new ResultBuffer<byte>(), basis: level).ToArray();
        Refused(ErrorCode.WrongBase, "base", () => Snapshot.FromBytes(changes));
        using var read = Snapshot.FromBytes(changes, basis: level);
        world.Run(5).Restore(read);
        Equal(digest, world.Digest);
        Refused(ErrorCode.Limit, "", () => Snapshot.FromBytes(later.ToBytes(), maxBytes: 10));
    }

    public static void StartEndsTheSetup()
    {
        using var world = Stack();
        world.Start();
        world.Remove(2);
        world.Run(1).Rewind(0);
        That(world.TryGetBody(2, out _));
    }

    public static void AReplayHoldsWhatSurvivedARollback()
    {
        using var world = Stack();
        world.Record(Scratch, states: true);
        world.Run(50).Rewind(30);
        world.ApplyImpulse(2, s_throw);
        world.Run(90).StopRecording();
        var expected = DigestOf(CommandLine(["run", "-"], s_scene)[^1]);
        Equal(expected, DigestOf(CommandLine(["verify", "--json", Scratch])[^1]));
        Equal((120ul, expected), Replay.Verify(File.ReadAllBytes(Scratch)));

        using var player = World.FromReplay(world.ReplayOfLast(seconds: 0.5f));
        Equal(90ul, player.Tick);
        while (player.Play())
        {
        }
        Equal(expected, player.Digest);

        var forged = File.ReadAllText(Scratch).Replace($"{expected:x16}", $"{~expected:x16}");
        Refused(ErrorCode.Diverged, "120", () => Replay.Verify(Encoding.UTF8.GetBytes(forged)));
    }

    public static void AWorldHasEverySetting()
    {
        var config = new Config
        {
            Gravity = V(1, 2, 3),
            TickRate = 50,
            SubSteps = 6,
            Continuous = false,
            HitSpeed = 2,
            RestitutionSpeed = 3,
            MaxSpeed = 40,
            ContactHertz = 20,
            ContactDampingRatio = 5,
            ContactSpeed = 7,
            HistoryTicks = 8,
            SimulationVersion = 1,
        };
        (Config, string)[] configs =
        [
            (config, """
                'gravity':V(1,2,3),'tick_rate':50,'sub_steps':6,'continuous':false,'hit_speed':2,
                'restitution_speed':3,'max_speed':40,'contact_hertz':20,'contact_damping_ratio':5,
                'contact_speed':7,'history_ticks':8,'simulation_version':1
                """),
            (new() { Sleep = false, Workers = 2 }, "'sleep':false,'history_ticks':0"),
            (new() { WarmStarting = false }, "'warm_starting':false,'history_ticks':0"),
        ];
        foreach (var (settings, keys) in configs)
        {
            using var world = new World(settings);
            var header = Line($"{Header[..^1]},'config':{{{keys}}}}}");
            var expected = CommandLine(["run", "-"], header, Line("{'settings':{}}"))[^1];
            Equal(expected, world.Json(Line("{'settings':{}}")));
            Equal(settings.SimulationVersion, world.Config.SimulationVersion);
            Equal(settings.Gravity, world.Config.Gravity);
        }
    }

    public static void ARunnerAnswersAsTheCommandLineDoes()
    {
        string[] script =
        [
            "", "// before the header", "{\"step\":{}}", "{\"boxlock\":1,\"a\\\"\\\\é\\t\":2}",
            .. s_scene, "", "{\"remove\":{\"entity\":99}}", "nonsense", "{\"state\":{}}",
        ];
        using var runner = new Runner();
        var ours = script.Select(runner.Answer).Where(answer => answer != "").ToArray();
        var theirs = CommandLine(["run", "-", "--keep-going"], script);
        Equal(theirs.Length, ours.Length);
        foreach (var (expected, actual) in theirs.Zip(ours))
        {
            Equal(expected, actual);
        }
    }

    private static ulong DigestOf(string answer) => ulong.Parse(
        (string)JsonNode.Parse(answer)!["digest"]!, NumberStyles.HexNumber,
        CultureInfo.InvariantCulture);
}
