#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>
/// The commands, which a <see cref="World"/> carries out at once and a <see cref="Batch"/> keeps
/// for later. A command wakes the bodies that it concerns, and a refused one changes nothing.
/// </summary>
public abstract unsafe partial class Commands
{
    private protected Commands()
    {
    }

    /// <summary>
    /// Creates a body under an id that no other has. Each shape's index is its place.
    /// </summary>
    public void Spawn(ulong entity, in Body body, params ReadOnlySpan<Shape> shapes)
    {
        using var arena = Open();
        Submit(Command(BOXLOCK_COMMAND_SPAWN, entity) with
        {
            data = arena.Put(body.Raw),
            shapes = Shape.ToRaw(shapes, arena),
            shape_count = (uint)shapes.Length,
        });
    }

    /// <summary>Removes a body and its joints.</summary>
    public void Remove(ulong entity) => Submit(Command(BOXLOCK_COMMAND_REMOVE, entity));

    /// <summary>Puts a body somewhere else, keeping its velocity. What is null stays.</summary>
    public void Teleport(ulong entity, Vector? position = null, Rotation? rotation = null) =>
        Place(BOXLOCK_COMMAND_TELEPORT, entity, position, rotation);

    /// <summary>
    /// Gives a kinematic body the velocity that takes it to a pose in the next step, where it
    /// stops.
    /// </summary>
    public void SetTarget(ulong entity, Vector? position = null, Rotation? rotation = null) =>
        Place(BOXLOCK_COMMAND_SET_TARGET, entity, position, rotation);

    /// <summary>Sets a body's velocity. What is null stays.</summary>
    public void SetVelocity(ulong entity, Vector? linear = null, Angular? angular = null)
    {
        var command = Command(BOXLOCK_COMMAND_SET_VELOCITY, entity);
        command.linear = command.given.Give(BOXLOCK_GIVEN_LINEAR, linear).ToRaw();
        command.angular = command.given.Give(BOXLOCK_GIVEN_ANGULAR, angular).ToRaw();
        Submit(&command);
    }

    /// <summary>Changes a body's settings.</summary>
    public void Configure(ulong entity, in BodyChange change) =>
        Submit(BOXLOCK_COMMAND_CONFIGURE, entity, change.ToRaw());

    /// <summary>
    /// Pushes a dynamic body during the next step, at its centre of mass or a point in the world.
    /// </summary>
    public void ApplyForce(ulong entity, Vector force, Vector? point = null) =>
        Push(BOXLOCK_COMMAND_APPLY_FORCE, entity, force, point);

    /// <summary>
    /// Changes a dynamic body's momentum, at its centre of mass or a point in the world.
    /// </summary>
    public void ApplyImpulse(ulong entity, Vector impulse, Vector? point = null) =>
        Push(BOXLOCK_COMMAND_APPLY_IMPULSE, entity, impulse, point);

    /// <summary>Turns a dynamic body during the next step.</summary>
    public void ApplyTorque(ulong entity, Angular torque) =>
        Turn(BOXLOCK_COMMAND_APPLY_TORQUE, entity, torque);

    /// <summary>Changes a dynamic body's angular momentum.</summary>
    public void ApplyAngularImpulse(ulong entity, Angular impulse) =>
        Turn(BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE, entity, impulse);

    /// <summary>Blows on a dynamic body's solid, convex shapes during the next step.</summary>
    public void ApplyWind(ulong entity, in Wind wind) =>
        Submit(BOXLOCK_COMMAND_APPLY_WIND, entity, wind.Raw);

    /// <summary>
    /// Gives a body a mass that stands in for that of its shapes, however they change.
    /// </summary>
    public void SetMass(ulong entity, in MassProperties mass) =>
        Submit(BOXLOCK_COMMAND_SET_MASS, entity, mass.Raw);

    /// <summary>Returns a body to the mass of its shapes.</summary>
    public void ResetMass(ulong entity) => Submit(Command(BOXLOCK_COMMAND_RESET_MASS, entity));

    /// <summary>
    /// Adds a shape to a body, at the index after the highest that it has ever had.
    /// </summary>
    public void AddShape(ulong entity, in Shape shape)
    {
        using var arena = Open();
        var command = Command(BOXLOCK_COMMAND_ADD_SHAPE, entity);
        Submit(command with { data = arena.Put(shape.ToRaw(arena)) });
    }

    /// <summary>Puts another shape at an index. The old one's contacts end.</summary>
    public void ReplaceShape(ulong entity, uint shapeIndex, in Shape shape)
    {
        using var arena = Open();
        var command = Command(BOXLOCK_COMMAND_REPLACE_SHAPE, entity);
        Submit(command with { shape_index = shapeIndex, data = arena.Put(shape.ToRaw(arena)) });
    }

    /// <summary>Changes a shape's density, surface or filter.</summary>
    public void ConfigureShape(ulong entity, uint shapeIndex, in ShapeChange change)
    {
        using var arena = Open();
        var command = Command(BOXLOCK_COMMAND_CONFIGURE_SHAPE, entity);
        Submit(command with { shape_index = shapeIndex, data = arena.Put(change.ToRaw()) });
    }

    /// <summary>Removes a shape. The others keep their indices.</summary>
    public void RemoveShape(ulong entity, uint shapeIndex) =>
        Submit(Command(BOXLOCK_COMMAND_REMOVE_SHAPE, entity) with { shape_index = shapeIndex });

    /// <summary>
    /// Creates a joint under an id that no other has. Joints and bodies are numbered apart.
    /// </summary>
    public void CreateJoint(ulong joint, in Joint definition) =>
        Submit(BOXLOCK_COMMAND_CREATE_FULL_JOINT, joint, definition.ToRaw());

    /// <summary>
    /// Replaces a joint's settings. Its kind must stay the same, and its bodies do. To change only
    /// some, start from <see cref="World.GetJointDefinition"/>.
    /// </summary>
    public void ConfigureJoint(ulong joint, in Joint definition) =>
        Submit(BOXLOCK_COMMAND_CONFIGURE_JOINT, joint, definition.ToRaw());

    /// <summary>Removes a joint.</summary>
    public void RemoveJoint(ulong joint) => Submit(Command(BOXLOCK_COMMAND_REMOVE_JOINT, joint));

    /// <summary>
    /// Walks a character, which slides along what it meets and is where it ends up at once.
    /// </summary>
    /// <param name="entity">The character.</param>
    /// <param name="move">Where it tries to go, and how.</param>
    /// <param name="exclude">At most 16 bodies that it walks through.</param>
    public void MoveCharacter(
        ulong entity, in CharacterMove move, ReadOnlySpan<ulong> exclude = default)
    {
        using var arena = Open();
        var walk = move.ToRaw(arena.Copy(exclude), exclude.Length);
        Submit(Command(BOXLOCK_COMMAND_WALK_CHARACTER, entity) with { data = arena.Put(walk) });
    }

    /// <summary>Changes gravity, and wakes every body.</summary>
    public void SetGravity(Vector gravity) =>
        Submit(Command(BOXLOCK_COMMAND_SET_GRAVITY, 0) with { linear = gravity.ToRaw() });

    /// <summary>Sets off an explosion.</summary>
    public void Explode(in Explosion explosion) =>
        Submit(BOXLOCK_COMMAND_EXPLODE, 0, explosion.Raw);

    /// <summary>Creates a radial field, or replaces the one with this id.</summary>
    public void SetField(ulong field, in Field definition) =>
        Submit(BOXLOCK_COMMAND_SET_FIELD, field, definition.ToRaw());

    /// <summary>Removes a radial field.</summary>
    public void RemoveField(ulong field) => Submit(Command(BOXLOCK_COMMAND_REMOVE_FIELD, field));

    /// <summary>
    /// Memory for what a command points at, which lasts until the command is carried out.
    /// </summary>
    private protected abstract Arena.Scope Open();

    private protected abstract void Submit(boxlock_command* command);

    private void Submit<T>(uint kind, ulong id, in T record) where T : unmanaged
    {
        using var arena = Open();
        Submit(Command(kind, id) with { data = arena.Put(record) });
    }

    private static boxlock_command Command(uint kind, ulong id) => new() { kind = kind, id = id };

    private void Submit(boxlock_command command) => Submit(&command);

    private void Place(uint kind, ulong entity, Vector? position, Rotation? rotation)
    {
        var command = Command(kind, entity);
        command.position = command.given.Give(BOXLOCK_GIVEN_POSITION, position).ToRaw();
        command.rotation = command.given.Give(BOXLOCK_GIVEN_ROTATION, rotation).ToRaw();
        Submit(&command);
    }

    private void Push(uint kind, ulong entity, Vector linear, Vector? point)
    {
        var command = Command(kind, entity);
        command.linear = linear.ToRaw();
        command.position = command.given.Give(BOXLOCK_GIVEN_POSITION, point).ToRaw();
        Submit(&command);
    }

    private void Turn(uint kind, ulong entity, Angular angular) =>
        Submit(Command(kind, entity) with { angular = angular.ToRaw() });
}
