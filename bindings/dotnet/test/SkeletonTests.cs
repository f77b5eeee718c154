namespace Boxlock.Tests;

internal static class SkeletonTests
{
    private static readonly string s_arm = File.ReadAllText($"{Repository}/examples/arm.rig");

    public static void HitBoxesFollowAPoseAndAreReleased()
    {
        using var rig = Rig.Parse(s_arm);
        using var arm = new Skeleton(rig, new() { FirstId = 100, Radius = 0.1f });
        using var world = new World();
        Equal(2, rig.BoneCount);
        arm.SpawnHitBoxes(world, new(V(0, 10)));
        // The upper arm is 3 m long.
        arm.Teleport(world, new(V(0, 10)), [0.25, 0]);
        Near(13, world.GetBody(101).Position.Y);
        arm.SetTarget(world, new(V(1, 10)), [0.25, 0]);
        Near(1, world.Run(1).GetBody(101).Position.X);
        arm.Release(world);
        Equal(BodyKind.Dynamic, world.GetBody(101).Kind);
        arm.Remove(world);
        Equal(0, world.BodyCount);
    }

    public static void AMountedRagdollIsDrivenToAPose()
    {
        using var rig = Rig.Parse(s_arm + "\r\n", lenient: true);
        Shape[] bones = [Geometry.Ball(0.5f, V(1.5f, 0)), Geometry.Ball(0.25f, V(1, 0))];
        using var arm = new Skeleton(rig, new() { FirstId = 100, Shapes = bones });
        using var world = new World();
        world.Spawn(1, new(BodyKind.Static));
        arm.SpawnRagdoll(world, default);
        arm.Mount(world, 1, default);
        for (var tick = 0; tick < 120; tick++)
        {
            arm.Drive(world, [0.1, 0.25], JointDrive.Motor(maxTorque: 500, seconds: 0.2f));
            world.Step();
        }
        Near(0.1, arm.Values(world)[0]);
        Near(0.25, arm.Values(world)[1]);
        Near(N == 2 ? Math.PI / 16 : Math.PI / 48, world.GetMass(101).Mass, 1e-4);

        arm.Drive(world, [0, 0], JointDrive.Spring(3, 0.5f), JointDrive.Limp(7));
        Equal(new Spring(3, 0.5f), world.GetJointDefinition(100).Spring);
        Equal(new Motor(0, 7), world.GetJointDefinition(101).Motor);
        Refused(ErrorCode.Syntax, "", () => Rig.Parse("rig arm bones two"));
    }
#if D3

    public static void ABallJointTakesThePlaceOfAHinge()
    {
        using var rig = Rig.Parse(s_arm);
        BallJoint elbow = new() { Bone = 1, Cone = 0.125, Twist = (-0.0625, 0.25) };
        using var arm = new Skeleton(rig, new() { Radius = 0.1f, BallJoints = [elbow] });
        using var world = new World();
        arm.SpawnRagdoll(world, default);
        Near(Math.PI / 4, world.GetJointDefinition(1).ConeLimit!.Value);
        Near(-Math.PI / 8, world.GetJointDefinition(1).Limit!.Value.Lower);
    }
#endif
}
