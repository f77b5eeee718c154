using System.Text.Json.Nodes;

namespace Boxlock.Tests;

/// <summary>Every result is what a script is answered.</summary>
internal static class ReadingTests
{
    public static void StatesEventsAndContactsAreTheScripts()
    {
        using var world = Stack();
        var sensor = new Shape(Box(1, 1, 1)) { Sensor = true };
        world.Spawn(3, new(BodyKind.Static) { Position = V(-4, 1) }, sensor);
        world.CreateJoint(7, new(JointKind.Distance, 12, 13) { ForceThreshold = 1 });
        world.ApplyImpulse(2, V(20, 0));
        var kinds = new HashSet<EventKind>();
        for (var tick = 0; tick < 90; tick++)
        {
            var events = world.Run(1).Events().ToArray();
            Match(world.Ask("{'events':{}}")["events"], (object)events);
            var overlaps = world.Ask("{'sensor_overlaps':{}}")["sensor_overlaps"];
            Match(overlaps, (object)world.SensorOverlaps().ToArray());
            kinds.UnionWith(events.Select(it => it.Kind));
        }
        That(kinds.SetEquals(Enum.GetValues<EventKind>()));

        var bodies = world.Ask("{'state':{}}")["bodies"]!;
        Match(bodies, world.Bodies());
        Match(bodies, world.Poses());
        Match(bodies[1], world.GetBody(2));
        Equal(bodies.AsArray().Count, world.BodyCount);
        var moved = world.Ask("{'moved':{}}")["bodies"];
        Match(moved, world.Moved());
        Match(moved, world.MovedPoses());
        Match(world.Ask("{'contacts':{}}")["contacts"], world.Contacts());
        var points = world.Ask("{'contact_points':{'entity':1}}")["contact_points"];
        Match(points, world.ContactPoints(1));
        Equal(world.GetBody(2).Position.X, world.GetBodyDefinition(2).Position.X);
    }

    public static void QueriesAreTheScripts()
    {
        using var world = Stack().Run(20);
        Vector a = V(0.1f, 9, 0.1f), b = V(0.2f, -3, 0.2f);
        var (box, pose) = (Box(0.5f, 0.25f, 0.5f), new Pose(a, Turn(0.25f)));
        const string Ray = "{'origin':V(0.1,9,0.1),'end':V(0.2,-3,0.2),'exclude':[13]}}";
        const string Path = "{'start':V(0.1,9,0.1),'end':V(0.2,-3,0.2),'radius':0.5";
        const string Shape = "{'shape':{'geometry':{'box':{'half_extents':V(0.5,0.25,0.5)}},";
        const string Cast =
            Shape + "'position':V(0.1,9,0.1),'rotation':Turn(0.25)},'translation':V(0,-20)}}";

        Match(world.Ask("{'raycast':" + Ray), world.Raycast(a, b, exclude: [13])!);
        Match(Hits("{'raycast_all':" + Ray), world.RaycastAll(a, b, exclude: [13]));
        Match(world.Ask("{'sweep':" + Path + "}}"), world.Sweep(a, b, 0.5f)!);
        Match(
            Hits("{'sweep_all':" + Path + ",'max_fraction':0.5}}"),
            world.SweepAll(a, b, 0.5f, maxFraction: 0.5f));
        Match(world.Ask("{'cast_shape':" + Cast), world.CastShape(box, pose, V(0, -20))!);
        Match(Hits("{'cast_shape_all':" + Cast), world.CastShapeAll(box, pose, V(0, -20)));
        Match(Hits("{'overlap_capsule':" + Path + "}}"), world.OverlapCapsule(a, b, 0.5f));
        Match(
            Hits("{'overlap_aabb':{'min':V(-9,0.1,-1),'max':V(1,1.5,1)}}"),
            world.OverlapAabb(V(-9, 0.1f, -1), V(1, 1.5f, 1)));
        Match(Hits("{'overlap_point':{'point':V(0,0.5)}}"), world.OverlapPoint(V(0, 0.5f)));
        Match(
            Hits("{'overlap_shape':" + Shape + "'position':V(0,1)}}}"),
            world.OverlapShape(box, new(V(0, 1))));
        Equal(null, world.Raycast(a, V(0, 20)));
        Equal(null, world.Sweep(a, b, 0.5f, maxFraction: 0.1f));

        JsonNode? Hits(string line) => world.Ask(line)["hits"];
    }

    public static void OptionsChooseWhatAQuerySeesAndWhen()
    {
        using var world = new World(new() { HistoryTicks = 60 });
        Shape ball = Geometry.Ball(1);
        world.Spawn(1, new(BodyKind.Static), ball with { CategoryBits = 2, MaskBits = 4 });
        world.Spawn(2, new(BodyKind.Static), ball with { Sensor = true });
        world.Run(1).Spawn(3, new(BodyKind.Static), ball);
        Equal("1,3", Seen(default));
        Equal("1,2,3", Seen(new() { IncludeSensors = true }));
        Equal("1", Seen(new() { MaskBits = 2 }));
        Equal("3", Seen(new() { CategoryBits = 2 }));
        Equal("", Seen(new() { MaskBits = 0 }));
        Equal("1", Seen(new() { Tick = 0 }));

        string Seen(QueryOptions options) => string.Join(
            ',', world.OverlapPoint(default, options).ToArray().Select(it => it.Entity));
    }

    public static void ACharacterFitsUnlessSomethingIsInTheWay()
    {
        using var world = Stack().WithCharacter();
        var wide = Geometry.Capsule(V(-2, 0.5f), V(0, 0.5f), 0.25f);
        That(!world.CharacterFits(20, wide));
        That(world.CharacterFits(20, wide, exclude: [10]));
        That(world.CharacterFits(20, wide, new() { MaskBits = 2 }));
    }

    public static void TwoFormsNeedNoWorld()
    {
        var (ball, box, right) = (Geometry.Ball(1), Box(2, 2, 2), new Pose(V(10, 0)));
        That(Pairwise.Overlap(ball, new(V(7.5f, 0)), box, right));
        That(!Pairwise.Overlap(ball, default, box, right));
        var gap = Pairwise.Distance(ball, default, box, right);
        Near(7, gap.Distance);
        Near(1, gap.PointA.X);
        Near(8, gap.PointB.X);
        Near(1, gap.Normal.X);
        Near(0.5, Pairwise.Cast(ball, default, V(14, 0), box, right)!.Value.Fraction);
        Equal(null, Pairwise.Cast(ball, default, V(-14, 0), box, right));
    }

    public static void ARotationTurnsABodyByItsAngle()
    {
        using var world = new World();
        world.Spawn(1, new(BodyKind.Static) { Rotation = Turn(1) }, Geometry.Ball(0.1f, V(5, 0)));
        That(!world.OverlapPoint(V(5 * MathF.Cos(1), 5 * MathF.Sin(1))).IsEmpty);
#if D2
        Near(1, world.GetBody(1).Rotation.Angle, 1e-4);
        var quaternion = world.GetBody(1).Rotation.ToQuaternion();
#else
        var quaternion = world.GetBody(1).Rotation;
#endif
        Near(5 * Math.Sin(1), Vector.Transform(V(5, 0), quaternion).Y);
    }

    public static void ABufferGrowsAndResultsWithoutOneAreKept()
    {
        using var world = Stack();
        var buffer = new ResultBuffer<BodyState>(0);
        var kept = world.Bodies();
        var reused = world.Bodies(buffer);
        That(kept.Length == 6 && kept.SequenceEqual(reused));
        world.Run(1).Bodies(buffer);
        That(kept[1].Position.Y == 1 && reused[1].Position.Y < 1);
    }

    public static void DrawingIsTheScripts()
    {
        using var world = Stack().Run(30);
        var options = new DrawOptions { Outlines = false, Contacts = true, MarkSize = 2 };
        var marks = Draw("'outlines':false,'contacts':true,'mark_size':2")["lines"]!;
        Match(marks[0]!["points"], [world.DrawLines(options)[0].A, world.DrawLines(options)[0].B]);
        Equal(marks.AsArray().Count, world.DrawLines(options).Length);

        options = new() { Entities = [10], Local = true };
        var first = Draw("'surfaces':true,'entities':[10],'local':true")["triangles"]![0]!;
        var triangle = world.DrawTriangles(options)[0];
        Match(first["points"], [triangle.A, triangle.B, triangle.C]);
        Equal(10ul, triangle.Entity);
        var aloft = world.DrawLines(new() { Region = (V(-7, 0.25f, -1), V(-5, 2, 1)) }).ToArray();
        Equal(2ul, aloft.Select(line => line.Entity).Distinct().Single());

        JsonNode Draw(string keys) => world.Ask("{'draw':{" + keys + "}}");
    }

    public static void ASmootherDrawsBetweenTicks()
    {
        using var world = new World(new() { Gravity = default });
        world.Spawn(1, new() { LinearVelocity = V(60, 0) }, Geometry.Ball(1));
        using var smoother = new Smoother(world);
        smoother.Update(alpha: 1, seconds: 0);
        world.Step();
        smoother.Update(alpha: 0.25f, seconds: 0.01f);
        Near(0.25, smoother.GetPose(1).Position.X);
        var pose = smoother.Changed()[0];
        Equal((1ul, smoother.GetPose(1)), (pose.Entity, new Pose(pose.Position, pose.Rotation)));
        world.Remove(1);
        smoother.Update(alpha: 0.5f, seconds: 0.01f);
        That(smoother.Removed() is [1]);
        Refused(ErrorCode.UnknownEntity, "entity 1", () => smoother.GetPose(1));
    }
#if D3

    public static void APlanarBodyStaysInThePlane()
    {
        using var world = new World(Planar.Config());
        world.Spawn(1, Planar.Body(BodyKind.Dynamic, new(1, 2), new(0, 1)), Geometry.Ball(1));
        world.Teleport(1, rotation: Planar.Rotation(new(-3, 4)));
        world.SetVelocity(1, Planar.Lift(new(3, 4)) + V(0, 9));
        var state = world.Run(60).PlanarBodies()[0];
        Near(0, (state.Position - new System.Numerics.Vector2(4, 6)).Length());
        Near(0, (state.Heading - new System.Numerics.Vector2(-0.6f, 0.8f)).Length());
        Equal(state.Velocity, Planar.Flatten(V(3, 0, 4)));
        Equal(0, world.GetBody(1).Position.Y);
    }
#endif
}
