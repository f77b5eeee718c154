namespace Boxlock.Tests;

internal static class JointTests
{
    public static void EveryKindIsTheScripts()
    {
        const string Soft = "{'hertz':3,'damping_ratio':0.5}";
        const string Hard = "{'hertz':9,'damping_ratio':2}";
        const string Parts = "'limit':{'lower':0.25,'upper':1},'spring':" + Soft;
        Spring soft = new(3, 0.5f), hard = new(9, 2);
        (Joint, string)[] joints =
        [
            (Driven(JointKind.Distance) with { Target = 2, SpringForce = new(-4, 5) },
                "'distance':{'length':2,'spring_force':{'lower':-4,'upper':5},"
                    + "'motor':{'speed':6,'max_force':7}," + Parts + "}"),
            (Driven(JointKind.Revolute) with { Target = 0.5f },
                "'revolute':{'target_angle':0.5,'motor':{'speed':6,'max_torque':7}," + Parts + "}"),
            (Of(JointKind.Prismatic) with { Target = 2 }, "'prismatic':{'target_translation':2}"),
            (Of(JointKind.Weld) with { Spring = soft, LinearSpringOnly = true },
                "'weld':{'linear_spring':" + Soft + "}"),
            (Of(JointKind.Weld) with { AngularSpring = hard },
                "'weld':{'angular_spring':" + Hard + "}"),
            (Of(JointKind.Wheel), "'wheel':{}"),
            (Of(JointKind.Wheel) with { Spring = null }, "'wheel':{'spring':null}"),
            (Of(JointKind.Filter), "'filter':{}"),
            (Of(JointKind.Motor) with { LinearVelocity = V(1, 2, 3), AngularVelocity = Spin(4) },
                "'motor':{'linear_velocity':V(1,2,3),'angular_velocity':Spin(4)}"),
            (Of(JointKind.Motor) with { MaxForce = 1, MaxTorque = 2 },
                "'motor':{'max_force':1,'max_torque':2}"),
            (Of(JointKind.Motor) with { MaxSpringForce = 1, MaxSpringTorque = 2 },
                "'motor':{'max_spring_force':1,'max_spring_torque':2}"),
#if D3
            (Of(JointKind.Spherical) with { ConeLimit = 1, TargetRotation = Turn(0.5f) },
                "'spherical':{'cone_limit':1,'target_rotation':Turn(0.5)}"),
            (Of(JointKind.Parallel) with { Spring = soft, MaxTorque = 4 },
                "'parallel':{'max_torque':4,'spring':" + Soft + "}"),
            (Steered(hard), "'wheel':{'steering':{'max_torque':4,'target_angle':0.5,"
                + "'limit':{'lower':-1,'upper':0.75},'spring':" + Hard + "}}"),
#endif
        ];
        foreach (var (joint, kind) in joints)
        {
            SameJoint(joint, "'kind':{" + kind + "}");
        }

        Joint Driven(JointKind kind) =>
            Of(kind) with { Limit = new(0.25f, 1), Spring = soft, Motor = new(6, 7) };
    }

    public static void AJointHasEveryCommonSetting() => SameJoint(
        new(JointKind.Revolute, 1, 2)
        {
            FrameA = new(V(1, 2, 3), Turn(0.5f)),
            FrameB = new(V(4, 5, 6)),
            CollideConnected = true,
            ConstraintHertz = 20,
            ConstraintDampingRatio = 3,
            ForceThreshold = 8,
            TorqueThreshold = 9,
        },
        """
        'kind':{'revolute':{}},'frame_a':{'position':V(1,2,3),'rotation':Turn(0.5)},
        'frame_b':{'position':V(4,5,6)},'collide_connected':true,'constraint_hertz':20,
        'constraint_damping_ratio':3,'force_threshold':8,'torque_threshold':9
        """);

    public static void AMotorTurnsAHingeToALimitThatIsSetLater()
    {
        using var world = new World();
        world.Spawn(1, new(BodyKind.Static));
        world.Spawn(2, new() { Position = V(1, 0) }, Box(1, 0.1f, 0.1f));
        world.CreateJoint(5, Of(JointKind.Revolute) with { FrameB = new(V(-1, 0)) });
        world.SetJointMotor(5, new(Speed: 2, Max: 50));
        world.ConfigureJoint(5, world.GetJointDefinition(5) with { Limit = new(-0.5f, 1) });
        Near(1, world.Run(60).GetJoint(5).Angle);
        Match(world.Ask("{'joint_state':{'joint':5}}"), world.GetJoint(5));
        That(world.JointIds() is [5]);
        world.RemoveJoint(5);
        Refused(ErrorCode.UnknownJoint, "joint 5", () => world.GetJoint(5));
    }

    private static Joint Of(JointKind kind) => new(kind, 1, 2);
#if D3

    private static Joint Steered(Spring spring) => Of(JointKind.Wheel) with
    {
        SteeringSpring = spring,
        MaxSteeringTorque = 4,
        SteeringAngle = 0.5f,
        SteeringLimit = new(-1, 0.75f),
    };
#endif

    private static void SameJoint(Joint joint, string keys) => SameAsScript(
        world => world.CreateJoint(5, joint),
        "{'create_joint':{'joint':5,'entity_a':1,'entity_b':2," + keys + "}}");
}
