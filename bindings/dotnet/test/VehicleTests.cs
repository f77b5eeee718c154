#if D3
namespace Boxlock.Tests;

internal static class VehicleTests
{
    public static void AVehicleHasEverySetting()
    {
        var wheel = new Wheel(V(1, 2, 3), 0.5f)
        {
            Width = 0.125f,
            Travel = 0.25f,
            Hertz = 3,
            DampingRatio = 0.75f,
            Steering = 0.375f,
            Drive = 4,
            Brake = 5,
            Handbrake = false,
            Friction = 6,
            Stiffness = 7,
        };
        var vehicle = new Vehicle
        {
            Wheels = [wheel],
            Forward = V(1, 0, 0),
            Up = V(0, 0, 1),
            Acceleration = 1,
            Power = 2,
            TopSpeed = 3,
            ReverseSpeed = 4,
            Braking = 5,
            Coasting = 6,
            Drag = 0.125f,
            Downforce = 0.25f,
            SteeringSpeed = 7,
            AntiRoll = 0.375f,
            RollCenter = 0.75f,
            AirDamping = 8,
            AntiLock = false,
            Filter = (2, 3, 4),
        };
        SameAsScript(world => world.SetVehicle(10, vehicle), """
            {'set_vehicle':{'entity':10,'forward':V(1,0,0),'up':V(0,0,1),'acceleration':1,'power':2,
            'top_speed':3,'reverse_speed':4,'braking':5,'coasting':6,'drag':0.125,'downforce':0.25,
            'steering_speed':7,'anti_roll':0.375,'roll_center':0.75,'air_damping':8,
            'anti_lock':false,'filter':{'category_bits':2,'mask_bits':3,'group':4},
            'wheels':[{'position':V(1,2,3),'radius':0.5,'width':0.125,'travel':0.25,
            'suspension':{'hertz':3,'damping_ratio':0.75},'steering':0.375,'drive':4,'brake':5,
            'handbrake':false,'friction':6,'stiffness':7}]}}
            """);
        SameAsScript(
            world =>
            {
                world.SetVehicle(10, new() { Wheels = [new(V(0, 0), 1)], TractionControl = false });
                world.Drive(10, new() { Throttle = -1, Brake = 0.5f, Handbrake = true });
            },
            """
            {'set_vehicle':{'entity':10,'wheels':[{'position':V(0,0),'radius':1}],
            'traction_control':false}}
            """,
            "{'drive':{'entity':10,'throttle':-1,'brake':0.5,'handbrake':true}}");
    }

    public static void ACarDrivesAndItsWheelsAreRead()
    {
        using var world = Stack();
        world.Spawn(30, new() { Position = V(8, 0.6f) }, Box(0.8f, 0.2f, 2));
        world.SetVehicle(30, Vehicle.Car(track: 1.6f, wheelbase: 2.6f, radius: 0.35f));
        world.Drive(30, new() { Throttle = 1, Steering = 0.25f });
        var answer = world.Run(60).Ask("{'vehicle_state':{'entity':30}}");
        That(world.GetVehicle(30).Speed > 3);
        Match(answer, world.GetVehicle(30));

        // A script has the contact as an object of its own.
        foreach (var wheel in answer["wheels"]!.AsArray())
        {
            wheel!["ground"] = wheel["contact"]!.DeepClone();
            foreach (var (key, value) in wheel["contact"]!.AsObject())
            {
                wheel[key] = value!.DeepClone();
            }
        }
        Match(answer["wheels"], world.Wheels(30));
        world.RemoveVehicle(30);
        Throws<BoxlockException>(() => world.GetVehicle(30));
    }
}
#endif
