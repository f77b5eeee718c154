using System.Reflection;
using System.Runtime.CompilerServices;
using Boxlock.Native;

namespace Boxlock.Tests;

internal static class SafetyTests
{
    public static void BadValuesAreRefusedByName()
    {
        using var world = Stack(new Config()).Run(1);
        var before = Bytes(world);
        var error = Throws<BoxlockException>(() => world.Spawn(7, new(), Geometry.Ball(-1)));
        Equal("entity 7: shapes[0].radius is -1, must be above 0", error.Message);
        Refused(ErrorCode.DuplicateEntity, "entity 2", () => world.Spawn(2, new()));
        Refused(ErrorCode.UnknownEntity, "entity 99", () => world.GetBody(99));
        Refused(ErrorCode.UnknownEntity, "entity 99", () => world.ContactPoints(99));
        Refused(ErrorCode.UnknownShape, "entity 2", () => world.RemoveShape(2, 5));
        Refused(ErrorCode.UnknownField, "field 5", () => world.RemoveField(5));
        Refused(ErrorCode.Invalid, "force", () => world.ApplyForce(2, V(float.NaN, 0)));
        Refused(ErrorCode.Invalid, "kind", () => world.Spawn(7, new((BodyKind)9)));
        Refused(ErrorCode.Invalid, "kind", () => world.Spawn(7, default));
        Refused(ErrorCode.Invalid, "geometry.kind", () => world.Spawn(7, new(), new Shape()));
        Refused(ErrorCode.Invalid, "points", () => world.AddShape(2, Geometry.Hull(default)));
        Refused(ErrorCode.Invalid, "kind", () => world.CreateJoint(1, default));
        Refused(ErrorCode.Invalid, "radius", () => world.SweepAll(V(0, 0), V(1, 0), -1));
        Refused(ErrorCode.OutOfHistory, "history_ticks", () => world.Rewind(0));
        Refused(ErrorCode.Syntax, "spwan", () => world.Json(Line("{'spwan':{}}")));
        Refused(ErrorCode.Syntax, "", () => world.Json(Line("{'remove':{'entity':2}}\0")));
        Refused(ErrorCode.IO, "no/such", () => world.Record("no/such/folder"));
        Refused(ErrorCode.Invalid, "replay", () => world.Play());
        Refused(ErrorCode.Invalid, "tick_rate", () => _ = new World(new() { TickRate = 0 }));
        Refused(ErrorCode.Invalid, "", () => Snapshot.FromBytes(before.AsSpan(..^9)));
        Throws<BoxlockException>(() => _ = new World(default));
        Throws<BoxlockException>(() => World.FromReplay([]));
        Throws<ArgumentException>(() => world.Record("cut\0short"));
        That(before.SequenceEqual(Bytes(world)));
    }

    public static void NullIsRefused()
    {
        using var world = Stack();
        using var runner = new Runner();
        Action[] calls =
        [
            () => world.Restore(null!), () => world.SaveInto(null!), () => world.Apply(null!),
            () => world.Json(null!), () => world.Record(null!), () => runner.Answer(null!),
            () => World.FromSnapshot(null!), () => _ = new Smoother(null!), () => Rig.Parse(null!),
            () => _ = new Skeleton(null!, default),
        ];
        Array.ForEach(calls, call => Throws<ArgumentNullException>(call));
    }

    public static void FilesOfTheOtherDimensionAreRefused()
    {
        string[] script = [$$"""{"boxlock":1,"dimension":{{5 - N}}}""", """{"step":{}}"""];
        CommandLine(["run", "-", "--save", "other.snapshot", "--record", "other.jsonl"], script);
        using var snapshot = Snapshot.FromBytes(File.ReadAllBytes("other.snapshot"));
        using var world = new World();
        Refused(ErrorCode.Invalid, $"snapshot is {5 - N}D", () => World.FromSnapshot(snapshot));
        Refused(ErrorCode.Invalid, "dimension", () => world.Restore(snapshot));
        var replay = File.ReadAllBytes("other.jsonl");
        Refused(ErrorCode.Invalid, $"replay is {5 - N}D", () => World.FromReplay(replay));
    }

    public static void WhatIsDisposedSaysSo()
    {
        var (world, runner) = (Stack(), new Runner());
        var (snapshot, smoother) = (world.Save(), new Smoother(world));
        world.Dispose();
        world.Dispose();
        Equal("World", Throws<ObjectDisposedException>(world.Step).ObjectName);
        Throws<ObjectDisposedException>(() => world.Spawn(7, new(), Geometry.Ball(1)));
        Throws<ObjectDisposedException>(() => world.Bodies());
        Throws<ObjectDisposedException>(() => smoother.Update(1, 0));

        using var other = World.FromSnapshot(snapshot);
        Array.ForEach<IDisposable>([snapshot, smoother, runner], it => it.Dispose());
        var error = Throws<ObjectDisposedException>(() => other.Restore(snapshot));
        Equal("Snapshot", error.ObjectName);
        Throws<ObjectDisposedException>(() => smoother.Changed());
        Throws<ObjectDisposedException>(() => runner.Answer(Header));
        Equal(6, other.BodyCount);
    }

    /// <summary>
    /// At most 4,096 worlds can live at once, so a leak on any of these paths fails.
    /// </summary>
    public static void WorldsAreFreedAfterRefusalsAndByTheCollector()
    {
        var disposed = new List<World>();
        for (var i = 0; i < 4200; i++)
        {
            var world = new World();
            Throws<BoxlockException>(() => world.Remove(1));
            Throws<BoxlockException>(() => world.ContactPoints(1));
            world.Dispose();
            disposed.Add(world);
            Abandon();
            if (i % 200 == 0)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        That(disposed.All(world => world.Handle.IsClosed));

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void Abandon() => _ = new World();
    }

    public static void WorldsAreSteppedTogetherOrNotAtAll()
    {
        using World first = new(), second = new();
        World.StepAll([first, second]);
        World.StepAll([first, second], [0, 3]);
        Throws<ArgumentException>(() => World.StepAll([first, second], [1]));
        Throws<ArgumentNullException>(() => World.StepAll([first, null!]));
        That(first.Tick == 1 && second.Tick == 4);
        second.Dispose();
        Throws<ObjectDisposedException>(() => World.StepAll([first, second]));
        That(first.Tick == 1 && second.Handle.IsClosed);
    }

    public static void ThreadsShareAWorldUntilOneDisposesOfIt()
    {
        Vector[] corners = [V(0, 0), V(1, 0), V(0, 1), V(0, 0, 1)];
        for (var round = 0; round < 10; round++)
        {
            var world = Stack();
            var batch = new Batch();
            using var started = new CountdownEvent(6);
            Action[] calls =
            [
                world.Step,
                () => Equal(1ul, world.OverlapPoint(V(9, -0.5f))[0].Entity),
                () => That(world.Ask("{'mass':{'entity':2}}")["mass"] is not null),
                () => That(world.Ask("{'contacts':{}}")["contacts"] is not null),
                () => world.Apply(batch),
                () =>
                {
                    batch.Clear();
                    batch.ReplaceShape(2, 0, Geometry.Hull(corners));
                    _ = world.Tick;
                },
            ];
            var threads = calls.Select(call => Task.Factory.StartNew(
                () => Repeat(call, started), TaskCreationOptions.LongRunning)).ToArray();
            started.Wait();
            world.Dispose();
            Task.WaitAll(threads);
            That(world.Handle.IsClosed);
        }
    }

    public static void ASteadyFrameAllocatesNothing()
    {
        using var world = Stack().WithCharacter();
        using var snapshot = world.Save();
        using var smoother = new Smoother(world);
        var (batch, later) = (new Batch(), world.Schedule(0));
        var (events, poses) = (new ResultBuffer<WorldEvent>(), new ResultBuffer<BodyPose>());
        var (hits, shapes) = (new ResultBuffer<Hit>(), new ResultBuffer<ShapeRef>());

        Play();
        var before = GC.GetAllocatedBytesForCurrentThread();
        var seen = Play();
        Equal(before, GC.GetAllocatedBytesForCurrentThread());
        That(seen > 0);

        int Play()
        {
            var seen = 0;
            world.Restore(snapshot);
            for (var tick = 0u; tick < 30; tick++)
            {
                world.Spawn(100 + tick, new() { Position = V(9, tick) }, Geometry.Ball(0.25f));
                later.Tick = tick + 5;
                later.Remove(100 + tick);
                world.ApplyForce(2, V(1, 0), point: V(0, 0));
                world.MoveCharacter(20, new() { Translation = V(0.1f, 0) }, exclude: [100 + tick]);
                batch.Clear();
                batch.SetField(1, new(V(0, 0), tick, 5));
                world.Apply(batch);
                world.Step();
                smoother.Update(0.5f, 0.01f);
                seen += world.Events(events).Length + world.MovedPoses(poses).Length;
                seen += smoother.Changed(poses).Length + world.Skipped().Count;
                seen += world.Raycast(V(0, 9), V(0, -9), exclude: [100 + tick]) is null ? 0 : 1;
                seen += world.RaycastAll(V(0, 9), V(0, -9), into: hits).Length;
                seen += world.OverlapShape(Box(1, 1, 1), default, into: shapes).Length;
            }
            world.Rewind(25);
            return seen;
        }
    }

    public static void EverySettingReadsBackAsItWasSet()
    {
        object[] samples =
        [
            true, 0.5f, 0.5, 3, 3u, 3ul, V(1, 2, 3), Turn(1), new Pose(V(1, 2), Turn(1)),
            BodyKind.Static, Locks.LinearY, new Limit(1, 2), new Spring(1, 2), new Motor(1, 2),
            (2ul, 3ul), (2ul, 3ul, 4), (0.25, 0.5),
        ];
        var settings =
            from type in typeof(World).Assembly.GetExportedTypes().Where(type => type.IsValueType)
            from property in type.GetProperties().Where(property => property.CanWrite)
            from sample in samples.Append(false).Where(property.PropertyType.IsInstanceOfType)
            select (type, property, sample);
        That(settings.Count() > 100);
        foreach (var (type, property, sample) in settings)
        {
            var value = Activator.CreateInstance(type);
            property.SetValue(value, sample);
            That(sample.Equals(property.GetValue(value)), $"{type}.{property.Name} reads back");
        }
    }

    public static void TheRawDeclarationsAreTheHeadersAndTheLibrarys()
    {
        var header = File.ReadAllText($"{Repository}/native/include/boxlock.h");
        var functions = typeof(NativeMethods).GetMethods(BindingFlags.Public | BindingFlags.Static);
        Equal(header.Split("\nBOXLOCK_API ").Length - 1, functions.Length);
        That(functions.All(function => header.Contains($"BOXLOCK_CALL {function.Name}(")));
        System.Runtime.InteropServices.Marshal.PrelinkAll(typeof(NativeMethods));
        Equal(NativeMethods.BOXLOCK_BUILD_ID, Library.BuildId);
    }

#if D3
    /// <summary>One dimension is enough, since the laws are those of both engines.</summary>
    public static void TheEnginesKeepTheirLaws() => That(Library.CheckParity() > 100);
#endif

    private static void Repeat(Action call, CountdownEvent started)
    {
        try
        {
            for (var i = 0; i < 5; i++)
            {
                call();
            }
        }
        finally
        {
            started.Signal();
        }
        Throws<ObjectDisposedException>(() =>
        {
            while (true)
            {
                call();
            }
        });
    }
}
