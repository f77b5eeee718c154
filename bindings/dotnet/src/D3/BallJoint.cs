namespace Boxlock.D3;

/// <summary>
/// A shoulder or a hip of a skeleton, which takes the place of up to three hinges. Its limits are
/// in turns, and are centred on the middle of those hinges' own.
/// </summary>
public struct BallJoint
{
    internal boxlock_ball_joint Raw;

    /// <summary>The bone at whose base it is.</summary>
    public uint Bone { readonly get => Raw.bone; set => Raw.bone = value; }

    /// <summary>How far the bone swings from the middle of the cone, up to 0.25.</summary>
    public double Cone { readonly get => Raw.cone; set => Raw.cone = value; }

    /// <summary>How far it twists about its length, within 0.25 each way.</summary>
    public (double Lower, double Upper) Twist
    {
        readonly get => (Raw.lower_twist, Raw.upper_twist);
        set => (Raw.lower_twist, Raw.upper_twist) = value;
    }

    /// <summary>Unless zero, where the middle of the cone points, in the parent's frame.</summary>
    public Vector Toward
    {
        readonly get => new((float)Raw.toward.x, (float)Raw.toward.y, (float)Raw.toward.z);
        set => Raw.toward = new() { x = value.X, y = value.Y, z = value.Z };
    }
}
