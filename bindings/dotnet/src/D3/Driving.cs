namespace Boxlock.D3;

/// <summary>What the driver of a vehicle does.</summary>
public record struct VehicleControls
{
    internal boxlock_vehicle_controls Raw;

    /// <summary>From -1, which is full reverse, to 1.</summary>
    public float Throttle { readonly get => Raw.throttle; set => Raw.throttle = value; }

    /// <summary>From -1, which is full lock to the left, to 1.</summary>
    public float Steering { readonly get => Raw.steering; set => Raw.steering = value; }

    /// <summary>From 0 to 1.</summary>
    public float Brake { readonly get => Raw.brake; set => Raw.brake = value; }

    /// <summary>The wheels that have a handbrake are locked.</summary>
    public bool Handbrake
    {
        readonly get => Raw.flags.Has(BOXLOCK_CONTROLS_HANDBRAKE);
        set => Raw.flags.Set(BOXLOCK_CONTROLS_HANDBRAKE, value);
    }
}

/// <summary>How a vehicle is being driven.</summary>
public readonly record struct VehicleState
{
    internal readonly boxlock_vehicle_state Raw;

    /// <summary>The last that it was given.</summary>
    public VehicleControls Controls => new() { Raw = Raw.controls };

    /// <summary>How far the steering has followed its control, from -1 to 1.</summary>
    public float Steering => Raw.steering;

    /// <summary>The chassis's velocity along its forward direction.</summary>
    public float Speed => Raw.speed;

    /// <summary>Whether any wheel is on the ground.</summary>
    public bool Grounded => Raw.grounded != 0;
}

/// <summary>Where a wheel is, and what it did in the last step.</summary>
public readonly record struct WheelState
{
    internal readonly boxlock_wheel_state Raw;

    /// <summary>Its centre, in the world.</summary>
    public Vector Position => Raw.position.ToVector();

    /// <summary>The chassis's rotation with the wheel's steering and rolling.</summary>
    public Rotation Rotation => Raw.rotation.ToRotation();

    /// <summary>How far it hangs below the top of its travel.</summary>
    public float Extension => Raw.extension;

    /// <summary>Positive to the right.</summary>
    public float SteeringAngle => Raw.steering_angle;

    /// <summary>Positive when it rolls forward.</summary>
    public float Spin => Raw.spin;

    /// <summary>The shape that it stands on. Without one, all that follows is zero.</summary>
    public ShapeRef? Ground => Raw.grounded != 0 ? new(Raw.entity, Raw.shape_index) : null;

    /// <summary>That of the surface there.</summary>
    public ulong MaterialId => Raw.material_id;

    /// <summary>Where it touches the ground.</summary>
    public Vector Point => Raw.point.ToVector();

    /// <summary>Out of the ground.</summary>
    public Vector Normal => Raw.normal.ToVector();

    /// <summary>All that the ground pushes it with.</summary>
    public Vector Force => Raw.force.ToVector();

    /// <summary>The part of that along the normal.</summary>
    public float Load => Raw.load;

    /// <summary>How fast the tread moves backward over the ground.</summary>
    public float ForwardSlip => Raw.forward_slip;

    /// <summary>How fast the wheel moves to its right over the ground.</summary>
    public float SideSlip => Raw.side_slip;

    /// <summary>Whether the tyre is at the end of its grip.</summary>
    public bool Skidding => Raw.skidding != 0;
}

public abstract unsafe partial class Commands
{
    /// <summary>
    /// Puts wheels under a body. A vehicle that it has already is changed, and keeps its controls
    /// and the motion of its wheels.
    /// </summary>
    public void SetVehicle(ulong entity, in Vehicle vehicle)
    {
        using var arena = Open();
        var command = Command(BOXLOCK_COMMAND_SET_VEHICLE, entity);
        Submit(command with { data = arena.Put(vehicle.ToRaw(arena)) });
    }

    /// <summary>Sets a vehicle's controls, which hold until they are set again.</summary>
    public void Drive(ulong entity, VehicleControls controls) =>
        Submit(BOXLOCK_COMMAND_DRIVE, entity, controls.Raw);

    /// <summary>Takes a vehicle's wheels away, and leaves its chassis.</summary>
    public void RemoveVehicle(ulong entity) =>
        Submit(Command(BOXLOCK_COMMAND_REMOVE_VEHICLE, entity));
}

public sealed unsafe partial class World
{
    /// <summary>How a vehicle is being driven.</summary>
    public VehicleState GetVehicle(ulong entity)
    {
        VehicleState state;
        Leave(boxlock_get_vehicle(Enter(), entity, &state.Raw));
        return state;
    }

    /// <summary>A vehicle's wheels, in the order of its definition.</summary>
    public ReadOnlySpan<WheelState> Wheels(ulong entity, ResultBuffer<WheelState>? into = null) =>
        _session.Copy<WheelState, ulong, boxlock_wheel_state>(into, entity, boxlock_copy_wheels);
}
