#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// One move of a character: a kinematic body with a solid capsule or, in 2D, a solid box.
/// </summary>
public struct CharacterMove
{
    internal boxlock_character_walk Raw;

    /// <summary>A move that goes nowhere yet, with y up.</summary>
    public CharacterMove()
    {
        Library.Check();
        Raw = boxlock_default_character_walk();
    }

    /// <summary>How far it tries to go. Gravity is yours to add.</summary>
    public Vector Translation
    {
        readonly get => Raw.motion.translation.ToVector();
        set => Raw.motion.translation = value.ToRaw();
    }

    /// <summary>The default is +y.</summary>
    public Vector Up
    {
        readonly get => Raw.motion.up.ToVector();
        set => Raw.motion.up = value.ToRaw();
    }

    /// <summary>
    /// The steepest slope that counts as ground, in radians. The default is 50 degrees.
    /// </summary>
    public float MaxSlope
    {
        readonly get => Raw.motion.max_slope;
        set => Raw.motion.max_slope = value;
    }

    /// <summary>
    /// How far a grounded character is pulled down to stay on ground that falls away.
    /// </summary>
    public float Snap { readonly get => Raw.motion.snap; set => Raw.motion.snap = value; }

    /// <summary>The highest ledge that it walks onto.</summary>
    public float StepHeight { readonly get => Raw.step_height; set => Raw.step_height = value; }

    /// <summary>
    /// With a mass it pushes, weighs on and is shoved by dynamic bodies. With 0 it is immovable.
    /// </summary>
    public float Mass { readonly get => Raw.mass; set => Raw.mass = value; }

    /// <summary>
    /// The most that it pushes with. The default is 10 newtons for each kilogram.
    /// </summary>
    public float? Strength
    {
        readonly get => Raw.flags.Has(BOXLOCK_WALK_STRENGTH) ? Raw.strength : null;
        set => Raw.strength = Raw.flags.Give(BOXLOCK_WALK_STRENGTH, value);
    }

    /// <summary>It goes as far along a slope as it would on the flat.</summary>
    public bool KeepSpeed
    {
        readonly get => Raw.flags.Has(BOXLOCK_WALK_KEEP_SPEED);
        set => Raw.flags.Set(BOXLOCK_WALK_KEEP_SPEED, value);
    }

    /// <summary>It moves and turns with what it stands on.</summary>
    public bool Carry
    {
        readonly get => Raw.flags.Has(BOXLOCK_WALK_CARRY);
        set => Raw.flags.Set(BOXLOCK_WALK_CARRY, value);
    }

    /// <summary>It ignores one-way platforms in this move.</summary>
    public bool DropThrough
    {
        readonly get => Raw.flags.Has(BOXLOCK_WALK_DROP_THROUGH);
        set => Raw.flags.Set(BOXLOCK_WALK_DROP_THROUGH, value);
    }

    /// <summary>Stands in for its own shape's filter.</summary>
    public (ulong CategoryBits, ulong MaskBits)? Filter
    {
        readonly get =>
            Raw.flags.Has(BOXLOCK_WALK_FILTER) ? (Raw.category_bits, Raw.mask_bits) : null;
        set => (Raw.category_bits, Raw.mask_bits) = Raw.flags.Give(BOXLOCK_WALK_FILTER, value);
    }

    internal readonly unsafe boxlock_character_walk ToRaw(ulong* exclude, int excludeCount) =>
        Raw with { exclude = exclude, exclude_count = (uint)excludeCount };
}

/// <summary>What a character's last move came to.</summary>
public readonly record struct CharacterState
{
    internal readonly boxlock_character_report Raw;

    /// <summary>How far it really went.</summary>
    public Vector Translation => Raw.state.translation.ToVector();

    /// <summary>
    /// Whether it ended on ground that is not too steep. A rising move never does.
    /// </summary>
    public bool Grounded => Raw.state.grounded != 0;

    /// <summary>The shape that it stands on.</summary>
    public ShapeRef? Ground => Grounded ? new(Raw.state.ground) : null;

    /// <summary>Out of that shape.</summary>
    public Vector GroundNormal => Raw.state.ground_normal.ToVector();

    /// <summary>How the surface that it stands on moves.</summary>
    public Vector GroundVelocity => Raw.ground_velocity.ToVector();

    /// <summary>
    /// How far it went in this move, and was carried or shoved in the step before, over one tick.
    /// </summary>
    public Vector Velocity => Raw.velocity.ToVector();

    /// <summary>Whether no free place is left for it.</summary>
    public bool Crushed => Raw.crushed != 0;
}

/// <summary>A surface that stopped or turned a character.</summary>
public readonly record struct CharacterHit
{
    internal readonly boxlock_character_hit Raw;

    /// <summary>The shape that it belongs to.</summary>
    public ShapeRef Shape => new(Raw.shape);

    /// <summary>In the world.</summary>
    public Vector Point => Raw.point.ToVector();

    /// <summary>From the surface toward the character. A ceiling's points down.</summary>
    public Vector Normal => Raw.normal.ToVector();
}
