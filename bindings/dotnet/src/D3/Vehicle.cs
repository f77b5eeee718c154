namespace Boxlock.D3;

/// <summary>Wheels under a body. Strengths are for each kilogram of that body.</summary>
public unsafe struct Vehicle
{
    internal boxlock_vehicle Raw;

    /// <summary>The default settings, with no wheels yet.</summary>
    public Vehicle()
    {
        Library.Check();
        Raw = boxlock_default_vehicle(null, 0);
    }

    /// <summary>At most 32. A world copies them when it takes the vehicle.</summary>
    public Wheel[]? Wheels { get; set; }

    /// <summary>In the chassis's frame. The default is +z.</summary>
    public Vector Forward
    {
        readonly get => Raw.forward.ToVector();
        set => Raw.forward = value.ToRaw();
    }

    /// <summary>The default is +y.</summary>
    public Vector Up { readonly get => Raw.up.ToVector(); set => Raw.up = value.ToRaw(); }

    /// <summary>What full throttle gives from rest.</summary>
    public float Acceleration { readonly get => Raw.acceleration; set => Raw.acceleration = value; }

    /// <summary>In W/kg.</summary>
    public float Power { readonly get => Raw.power; set => Raw.power = value; }

    /// <summary>The speed at which the motor gives no more.</summary>
    public float TopSpeed { readonly get => Raw.top_speed; set => Raw.top_speed = value; }

    /// <summary>The same in reverse.</summary>
    public float ReverseSpeed
    {
        readonly get => Raw.reverse_speed;
        set => Raw.reverse_speed = value;
    }

    /// <summary>The deceleration of full brakes.</summary>
    public float Braking { readonly get => Raw.braking; set => Raw.braking = value; }

    /// <summary>The deceleration with no throttle.</summary>
    public float Coasting { readonly get => Raw.coasting; set => Raw.coasting = value; }

    /// <summary>The air slows it by this times the square of its speed.</summary>
    public float Drag { readonly get => Raw.drag; set => Raw.drag = value; }

    /// <summary>The air presses it down by this times the square of its speed.</summary>
    public float Downforce { readonly get => Raw.downforce; set => Raw.downforce = value; }

    /// <summary>In full locks a second.</summary>
    public float SteeringSpeed
    {
        readonly get => Raw.steering_speed;
        set => Raw.steering_speed = value;
    }

    /// <summary>The stiffness of the anti-roll bars, as a share of the springs'.</summary>
    public float AntiRoll { readonly get => Raw.anti_roll; set => Raw.anti_roll = value; }

    /// <summary>
    /// Where sideways grip acts, from 0 on the ground to 1 at the centre of mass.
    /// </summary>
    public float RollCenter { readonly get => Raw.roll_center; set => Raw.roll_center = value; }

    /// <summary>The rate at which pitch and roll decay in the air.</summary>
    public float AirDamping { readonly get => Raw.air_damping; set => Raw.air_damping = value; }

    /// <summary>The brakes lock no wheel, as by default.</summary>
    public bool AntiLock
    {
        readonly get => !Raw.flags.Has(BOXLOCK_VEHICLE_NO_ANTI_LOCK);
        set => Raw.flags.Set(BOXLOCK_VEHICLE_NO_ANTI_LOCK, !value);
    }

    /// <summary>The motor spins no wheel, as by default.</summary>
    public bool TractionControl
    {
        readonly get => !Raw.flags.Has(BOXLOCK_VEHICLE_NO_TRACTION_CONTROL);
        set => Raw.flags.Set(BOXLOCK_VEHICLE_NO_TRACTION_CONTROL, !value);
    }

    /// <summary>A sliding tail is caught for the driver, as by default.</summary>
    public bool StabilityControl
    {
        readonly get => !Raw.flags.Has(BOXLOCK_VEHICLE_NO_STABILITY_CONTROL);
        set => Raw.flags.Set(BOXLOCK_VEHICLE_NO_STABILITY_CONTROL, !value);
    }

    /// <summary>
    /// What its wheels meet, in place of what the chassis's first solid shape does.
    /// </summary>
    public (ulong CategoryBits, ulong MaskBits, int Group)? Filter
    {
        readonly get => Raw.flags.Has(BOXLOCK_VEHICLE_OWN_FILTER)
            ? (Raw.category_bits, Raw.mask_bits, Raw.group)
            : null;
        set => (Raw.category_bits, Raw.mask_bits, Raw.group) =
            Raw.flags.Give(BOXLOCK_VEHICLE_OWN_FILTER, value);
    }

    /// <summary>
    /// A car that faces +z, on wheels that hang from the height of the chassis's origin: front
    /// left, front right, rear left and rear right.
    /// </summary>
    public static Vehicle Car(float track, float wheelbase, float radius)
    {
        var car = new Vehicle { Wheels = new Wheel[4] };
        fixed (Wheel* wheels = car.Wheels)
        {
            car.Raw = boxlock_car(track, wheelbase, radius, &wheels->Raw) with { wheels = null };
        }
        return car;
    }

    internal readonly boxlock_vehicle ToRaw(Arena.Scope arena)
    {
        ReadOnlySpan<Wheel> wheels = Wheels;
        var copy = (boxlock_wheel*)arena.Copy(wheels);
        return Raw with { wheels = copy, wheel_count = (uint)wheels.Length };
    }
}

/// <summary>One wheel of a vehicle.</summary>
public struct Wheel
{
    internal boxlock_wheel Raw;

    /// <summary>A wheel that is driven and braked, and does not steer.</summary>
    public Wheel(Vector position, float radius)
    {
        Library.Check();
        Raw = boxlock_default_wheel(position.ToRaw(), radius);
    }

    /// <summary>Where its centre is at the top of its travel, in the chassis's frame.</summary>
    public Vector Position
    {
        readonly get => Raw.position.ToVector();
        set => Raw.position = value.ToRaw();
    }

    /// <summary>That of the tyre.</summary>
    public float Radius { readonly get => Raw.radius; set => Raw.radius = value; }

    /// <summary>That of the tyre, along its axle.</summary>
    public float Width { readonly get => Raw.width; set => Raw.width = value; }

    /// <summary>How far it can hang below its position.</summary>
    public float Travel { readonly get => Raw.travel; set => Raw.travel = value; }

    /// <summary>Its spring, for its share of the chassis.</summary>
    public float Hertz { readonly get => Raw.hertz; set => Raw.hertz = value; }

    /// <summary>The damping of that spring, where 1 is critical.</summary>
    public float DampingRatio
    {
        readonly get => Raw.damping_ratio;
        set => Raw.damping_ratio = value;
    }

    /// <summary>How far full lock turns it, in radians.</summary>
    public float Steering { readonly get => Raw.steering; set => Raw.steering = value; }

    /// <summary>Its part of the motor's force, against the sum over all wheels.</summary>
    public float Drive { readonly get => Raw.drive; set => Raw.drive = value; }

    /// <summary>Its part of the brakes' force.</summary>
    public float Brake { readonly get => Raw.brake; set => Raw.brake = value; }

    /// <summary>Whether the handbrake locks it, as it does by default.</summary>
    public bool Handbrake
    {
        readonly get => !Raw.flags.Has(BOXLOCK_WHEEL_NO_HANDBRAKE);
        set => Raw.flags.Set(BOXLOCK_WHEEL_NO_HANDBRAKE, !value);
    }

    /// <summary>Its grip is the geometric mean of this and the ground's friction.</summary>
    public float Friction { readonly get => Raw.friction; set => Raw.friction = value; }

    /// <summary>How sharply the tyre answers: an acceleration for each radian of slip.</summary>
    public float Stiffness { readonly get => Raw.stiffness; set => Raw.stiffness = value; }
}
