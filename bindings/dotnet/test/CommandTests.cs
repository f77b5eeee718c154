namespace Boxlock.Tests;

/// <summary>Every setting reaches the field that a script's key of the same name does.</summary>
internal static class CommandTests
{
    public static void ABodyHasEverySetting()
    {
        var body = new Body(BodyKind.Kinematic)
        {
            Position = V(1, 20, 3),
            Rotation = Turn(0.5f),
            LinearVelocity = V(4, 5, 6),
            AngularVelocity = Spin(7),
            GravityScale = 2,
            LinearDamping = 0.25f,
            AngularDamping = 0.5f,
            SleepSpeed = 0.75f,
        };
        SameAsScript(world => world.Spawn(3, body), """
            {'spawn':{'entity':3,'kind':'kinematic','position':V(1,20,3),'rotation':Turn(0.5),
            'linear_velocity':V(4,5,6),'angular_velocity':Spin(7),'gravity_scale':2,
            'linear_damping':0.25,'angular_damping':0.5,'sleep_speed':0.75}}
            """);
        (Body, string)[] flags =
        [
            (new() { Bullet = true }, "'bullet':true"),
            (new() { CanSleep = false }, "'can_sleep':false"),
            (new() { Awake = false }, "'awake':false"),
            (new() { Enabled = false }, "'enabled':false"),
            (new() { Fields = false }, "'fields':false"),
            (new() { FastRotation = true }, "'fast_rotation':true"),
            (new() { Locks = Locks.LinearX }, "'locks':{'linear_x':true}"),
            (new() { Locks = Locks.AngularZ }, "'locks':{'angular_z':true}"),
        ];
        foreach (var (flagged, key) in flags)
        {
            SameAsScript(world => world.Spawn(3, flagged), "{'spawn':{'entity':3," + key + "}}");
        }
    }

    public static void ABodyChangesOnlyWhatIsGiven()
    {
        (BodyChange, string)[] changes =
        [
            (new() { Kind = BodyKind.Static }, "'kind':'static'"),
            (new() { Locks = Locks.LinearY }, "'locks':{'linear_y':true}"),
            (new() { GravityScale = 0, SleepSpeed = 2 }, "'gravity_scale':0,'sleep_speed':2"),
            (new() { LinearDamping = 1 }, "'linear_damping':1"),
            (new() { AngularDamping = 1 }, "'angular_damping':1"),
            (new() { Bullet = true, CanSleep = true }, "'bullet':true,'can_sleep':true"),
            (new() { CanSleep = false }, "'can_sleep':false"),
            (new() { Awake = false }, "'awake':false"),
            (new() { Enabled = false }, "'enabled':false"),
            (new() { Fields = false }, "'fields':false"),
        ];
        foreach (var (change, keys) in changes)
        {
            var line = "{'configure':{'entity':2," + keys + "}}";
            SameAsScript(world => world.Configure(2, change), line);
        }
    }

    public static void BodiesAreMovedAndPushed()
    {
        (Action<Commands>, string)[] commands =
        [
            (w => w.Remove(2), "'remove':{'entity':2}"),
            (w => w.Teleport(2, V(1, 9, 3)), "'teleport':{'entity':2,'position':V(1,9,3)}"),
            (w => w.Teleport(2, rotation: Turn(1)), "'teleport':{'entity':2,'rotation':Turn(1)}"),
            (w => w.SetVelocity(2, V(1, 2, 3)), "'set_velocity':{'entity':2,'linear':V(1,2,3)}"),
            (w => w.SetVelocity(2, angular: Spin(4)),
                "'set_velocity':{'entity':2,'angular':Spin(4)}"),
            (w => w.ApplyForce(2, V(1, 2, 3)), "'apply_force':{'entity':2,'force':V(1,2,3)}"),
            (w => w.ApplyImpulse(2, V(1, 2, 3), V(0, 0)),
                "'apply_impulse':{'entity':2,'impulse':V(1,2,3),'point':V(0,0)}"),
            (w => w.ApplyTorque(2, Spin(3)), "'apply_torque':{'entity':2,'torque':Spin(3)}"),
            (w => w.ApplyAngularImpulse(2, Spin(3)),
                "'apply_angular_impulse':{'entity':2,'impulse':Spin(3)}"),
            (w => w.ApplyWind(10, new() { Velocity = V(9, 2), Drag = 0.5f, Lift = 0.25f }),
                "'apply_wind':{'entity':10,'velocity':V(9,2),'drag':0.5,'lift':0.25}"),
            (w => w.SetGravity(V(1, 2, 3)), "'set_gravity':{'gravity':V(1,2,3)}"),
            (w => w.Explode(new() { Center = V(-2, 1), Impulse = 9, Radius = 2, Falloff = 3 }),
                "'explode':{'center':V(-2,1),'impulse':9,'radius':2,'falloff':3}"),
            (w => w.SetField(4, new(V(1, 2, 3), Strength: 5, Radius: 6)),
                "'set_field':{'field':4,'center':V(1,2,3),'strength':5,'radius':6}"),
        ];
        foreach (var (call, line) in commands)
        {
            SameAsScript(call, "{" + line + "}");
        }
    }

    public static void AKinematicBodyReachesItsTarget()
    {
        using var world = Stack().WithCharacter();
        world.SetTarget(20, V(2.5f, 1));
        Near(2.5, world.Run(2).GetBody(20).Position.X);
    }

    public static void AFieldPullsUntilItIsRemoved()
    {
        using var world = new World(new() { Gravity = default });
        world.Spawn(1, new() { Position = V(5, 0) }, Geometry.Ball(1));
        world.SetField(7, new(V(0, 0), Strength: 12, Radius: 10));
        world.Step();
        world.RemoveField(7);
        Near(-12 * 0.5 / 60, world.Run(10).GetBody(1).LinearVelocity.X, 1e-5);
    }

    public static void AMassStandsInUntilItIsReset()
    {
        using var world = Stack();
#if D2
        var (inertia, ballMass) = (5f, 4 * Math.PI / 4);
#else
        var (inertia, ballMass) = ((V(5, 1, 0), V(1, 6, 0), V(0, 0, 7)), 4 * Math.PI / 6);
#endif
        var mass = new MassProperties { Mass = 9, Center = V(0.25f, 0.5f), Inertia = inertia };
        world.SetMass(2, mass);
        var answer = world.Ask("{'mass':{'entity':2}}");
        Equal(Line(N == 2 ? "5.0" : "[[5.0,1.0,0.0],[1.0,6.0,0.0],[0.0,0.0,7.0]]"),
            answer["inertia"]!.ToJsonString());
        Match(answer["center"], mass.Center);
        Equal(mass, world.GetMass(2));
        world.ResetMass(2);
        Near(ballMass, world.GetMass(2).Mass, 1e-4);
    }

    public static void ACharacterHasEverySetting()
    {
        var move = new CharacterMove
        {
            Translation = V(-3, -0.125f),
            Up = V(0, 1),
            MaxSlope = 0.5f,
            Snap = 0.25f,
            StepHeight = 0.125f,
            Mass = 70,
            Strength = 500,
            KeepSpeed = true,
            Carry = true,
            Filter = (2, 3),
        };
        using World typed = Stack().WithCharacter(), scripted = Stack().WithCharacter();
        var state = typed.MoveCharacter(20, move, exclude: [11]);
        var answer = scripted.Ask("""
            {'move_character':{'entity':20,'translation':V(-3,-0.125),'up':V(0,1),'max_slope':0.5,
            'snap':0.25,'step_height':0.125,'mass':70,'strength':500,'keep_speed':true,'carry':true,
            'filter':{'category_bits':2,'mask_bits':3},'exclude':[11]}}
            """);
        // A replay file spells out the command.
        That(typed.Run(1).ReplayOfLast(1).SequenceEqual(scripted.Run(1).ReplayOfLast(1)));
        Match(answer, state);
        That(state.Grounded);
        Match(answer["hits"], typed.CharacterHits(20));
        Match(typed.Ask("{'character':{'entity':20}}"), typed.GetCharacter(20));
    }

    public static void ABatchStopsAtARefusalOrDoesNothing()
    {
        using var world = Stack().WithCharacter();
        var batch = new Batch();
        batch.MoveCharacter(20, new() { Translation = V(-2, 0) }, exclude: [10, 11]);
        batch.Remove(99);
        batch.Remove(2);
        var before = world.Digest;
        Refused(ErrorCode.UnknownEntity, "entity 99", () => world.ApplyAll(batch));
        Equal(before, world.Digest);
        Refused(ErrorCode.UnknownEntity, "commands[1]: entity 99", () => world.Apply(batch));
        Near(0, world.GetBody(20).Position.X);
        That(world.TryGetBody(2, out _));
    }

    public static void ABatchKeepsItsOwnCopies()
    {
        var batch = new Batch();
        for (var round = 0; round < 2; round++)
        {
            batch.Clear();
            var corners = new Vector[4];
            for (var i = 1u; i <= 500; i++)
            {
                (corners[1], corners[2], corners[3]) = (V(1, 0), V(0, 1), V(0, 0, 1));
                batch.Spawn(i, new() { Position = V(2 * i, round) }, Geometry.Hull(corners));
                Array.Clear(corners);
            }
            GC.Collect();
            using var world = new World();
            world.Apply(batch);
            Equal(500, batch.Count);
            That(world.Bodies().ToArray().All(body => body.Position == V(2 * body.Entity, round)));
            Near(N == 2 ? 1 / 2.0 : 1 / 6.0, world.GetMass(1).Mass, 1e-4);
        }
    }

    public static void AScheduledCommandActsAtItsTickOrSaysWhyNot()
    {
        using var world = Stack();
        var later = world.Schedule(3);
        later.Remove(2);
        later.Remove(99);
        world.Schedule(5).Remove(10);
        That(world.Run(3).TryGetBody(2, out _) && world.Skipped().Count == 0);
        That(!world.Run(1).TryGetBody(2, out _));
        Refused(ErrorCode.UnknownEntity, "entity 99", () => throw world.Skipped().Single());
        world.Unschedule();
        That(world.Run(5).TryGetBody(10, out _));
    }
}
