#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

public sealed unsafe partial class World
{
    /// <summary>The number of steps completed.</summary>
    public ulong Tick
    {
        get
        {
            ulong tick;
            Leave(boxlock_get_tick(Enter(), &tick));
            return tick;
        }
    }

    /// <summary>
    /// A checksum of the tick and of every body's state, the same on every machine. Scripts write
    /// it in the format <c>x16</c>.
    /// </summary>
    public ulong Digest
    {
        get
        {
            ulong digest;
            Leave(boxlock_get_digest(Enter(), &digest));
            return digest;
        }
    }

    /// <summary>
    /// Its settings, with the gravity that holds now. Peers should compare the simulation version.
    /// </summary>
    public Config Config
    {
        get
        {
            boxlock_config raw;
            uint version;
            Leave(boxlock_get_config(Enter(), &raw));
            Leave(boxlock_get_simulation_version(Enter(), &version));
            return new() { Raw = raw, SimulationVersion = version };
        }
    }

    /// <summary>How many bodies there are.</summary>
    public int BodyCount
    {
        get
        {
            uint count;
            Leave(boxlock_get_body_count(Enter(), &count));
            return (int)count;
        }
    }

    /// <summary>Where a body is and how it moves.</summary>
    public BodyState GetBody(ulong entity)
    {
        BodyState state;
        Leave(boxlock_get_body(Enter(), entity, &state.Raw));
        return state;
    }

    /// <summary>
    /// The same, or false if there is no such body, as may be so after a rollback.
    /// </summary>
    public bool TryGetBody(ulong entity, out BodyState state)
    {
        BodyState found = default;
        var status = boxlock_get_body(Enter(), entity, &found.Raw);
        Leave(status == BOXLOCK_UNKNOWN_ENTITY ? BOXLOCK_OK : status);
        state = found;
        return status == BOXLOCK_OK;
    }

    /// <summary>What would spawn a body as it is now, but for its shapes.</summary>
    public Body GetBodyDefinition(ulong entity)
    {
        Body body;
        Leave(boxlock_get_body_definition(Enter(), entity, &body.Raw));
        return body;
    }

    /// <summary>
    /// The mass that a body is simulated with. It is zero unless the body is dynamic.
    /// </summary>
    public MassProperties GetMass(ulong entity)
    {
        MassProperties mass;
        Leave(boxlock_get_mass_properties(Enter(), entity, &mass.Raw));
        return mass;
    }

    /// <summary>What would create a joint as it is now.</summary>
    public Joint GetJointDefinition(ulong joint)
    {
        boxlock_full_joint raw;
        Leave(boxlock_get_joint_definition(Enter(), joint, &raw));
        return new(raw);
    }

    /// <summary>How a joint stands, and what it bore in the last step.</summary>
    public JointState GetJoint(ulong joint)
    {
        JointState state;
        Leave(boxlock_get_joint(Enter(), joint, &state.Raw));
        return state;
    }

    /// <summary>What a character's last move came to.</summary>
    public CharacterState GetCharacter(ulong entity)
    {
        CharacterState state;
        Leave(boxlock_get_character_report(Enter(), entity, &state.Raw));
        return state;
    }

    /// <summary>The indices of a body's shapes, in order. Removals leave gaps in them.</summary>
    public ReadOnlySpan<uint> ShapeIndices(ulong entity, ResultBuffer<uint>? into = null) =>
        _session.Copy<uint, ulong, uint>(into, entity, boxlock_copy_shape_indices);

    /// <summary>The id of every joint, sorted.</summary>
    public ReadOnlySpan<ulong> JointIds(ResultBuffer<ulong>? into = null) =>
        _session.Copy<ulong, ulong>(into, boxlock_copy_joint_ids);

    /// <summary>Every body, sorted by entity.</summary>
    public ReadOnlySpan<BodyState> Bodies(ResultBuffer<BodyState>? into = null) =>
        _session.Copy<BodyState, boxlock_body_state>(into, boxlock_copy_bodies);

    /// <summary>
    /// The bodies that were awake in the last step. Their order is the same on every machine, but
    /// is not sorted.
    /// </summary>
    public ReadOnlySpan<BodyState> Moved(ResultBuffer<BodyState>? into = null) =>
        _session.Copy<BodyState, boxlock_body_state>(into, boxlock_copy_moved);

    /// <summary>As <see cref="Bodies"/>, with only the poses.</summary>
    public ReadOnlySpan<BodyPose> Poses(ResultBuffer<BodyPose>? into = null) =>
        _session.Copy<BodyPose, boxlock_body_pose>(into, boxlock_copy_poses);

    /// <summary>As <see cref="Moved"/>, with only the poses.</summary>
    public ReadOnlySpan<BodyPose> MovedPoses(ResultBuffer<BodyPose>? into = null) =>
        _session.Copy<BodyPose, boxlock_body_pose>(into, boxlock_copy_moved_poses);

    /// <summary>
    /// The events of the last step, sorted by pair and then in the order that they happened. Every
    /// begin gets exactly one end, which names both sides even if one is gone.
    /// </summary>
    public ReadOnlySpan<WorldEvent> Events(ResultBuffer<WorldEvent>? into = null) =>
        _session.Copy<WorldEvent, boxlock_event>(into, boxlock_copy_events);

    /// <summary>
    /// The contacts that have had their begin event and not yet their end, sorted.
    /// </summary>
    public ReadOnlySpan<ShapePair> Contacts(ResultBuffer<ShapePair>? into = null) =>
        _session.Copy<ShapePair, boxlock_pair>(into, boxlock_copy_contacts);

    /// <summary>
    /// The sensor overlaps that have had their begin event and not yet their end, sorted.
    /// </summary>
    public ReadOnlySpan<ShapePair> SensorOverlaps(ResultBuffer<ShapePair>? into = null) =>
        _session.Copy<ShapePair, boxlock_pair>(into, boxlock_copy_sensor_overlaps);

    /// <summary>The points at which a body touches others, sorted by pair.</summary>
    public ReadOnlySpan<ContactPoint> ContactPoints(
        ulong entity, ResultBuffer<ContactPoint>? into = null) =>
        _session.Copy<ContactPoint, ulong, boxlock_contact_point>(
            into, entity, boxlock_copy_contact_points);

    /// <summary>
    /// What a character's last move ran into or was pushed by, in the order that it met them.
    /// </summary>
    public ReadOnlySpan<CharacterHit> CharacterHits(
        ulong entity, ResultBuffer<CharacterHit>? into = null) =>
        _session.Copy<CharacterHit, ulong, boxlock_character_hit>(
            into, entity, boxlock_copy_character_hits);
}
