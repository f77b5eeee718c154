#if D2
using Vector = System.Numerics.Vector2;
#else
using Vector = System.Numerics.Vector3;
#endif

namespace Boxlock.Bench;

/// <summary>
/// The work of peer.c, as a game would write it. Each job returns a sum of what it has read.
/// </summary>
internal static class Jobs
{
    private const ulong SpareId = 8192;

    private static readonly ResultBuffer<BodyState> s_states = new();
    private static readonly ResultBuffer<WorldEvent> s_events = new();
    private static readonly ResultBuffer<ShapeRef> s_shapes = new();
    private static readonly Batch s_batch = new();

    /// <summary>Rows of 50 boxes on a floor, which have landed and are kept awake.</summary>
    public static World Scene(uint bodies)
    {
        var world = new World(new() { Sleep = false });
        var floor = new Body(BodyKind.Static) { Position = V(0, -1) };
        world.Spawn(0, floor, Geometry.Box(V(99, 1, 9)));
        for (var i = 0u; i < bodies; i++)
        {
            var body = new Body { Position = V(i % 50, 0.4f + 0.8f * (i / 50)) };
            world.Spawn(i + 1, body, Geometry.Box(V(0.4f, 0.4f, 0.4f)));
        }
        for (var tick = 0; tick < 10; tick++)
        {
            world.Step();
        }
        return world;
    }

    public static double Forces(World world, uint bodies)
    {
        for (var id = 1u; id <= bodies; id++)
        {
            world.ApplyForce(id, V(0, -1));
        }
        return 0;
    }

    public static double BatchedForces(World world, uint bodies)
    {
        s_batch.Clear();
        for (var id = 1u; id <= bodies; id++)
        {
            s_batch.ApplyForce(id, V(0, -1));
        }
        world.Apply(s_batch);
        return 0;
    }

    public static double GetBody(World world, uint bodies)
    {
        var sum = 0.0;
        for (var id = 1u; id <= bodies; id++)
        {
            sum += world.GetBody(id).Position.Y;
        }
        return sum;
    }

    public static double Moved(World world, uint _)
    {
        var sum = 0.0;
        foreach (ref readonly var body in world.Moved(s_states))
        {
            sum += body.Position.Y;
        }
        return sum;
    }

    public static double Rays(World world, uint bodies)
    {
        var sum = 0.0;
        for (var i = 0u; i < bodies; i++)
        {
            sum += world.Raycast(V(i % 50, 30), V(i % 50, -1))?.Fraction ?? 0;
        }
        return sum;
    }

    public static double Overlaps(World world, uint bodies)
    {
        var sum = 0.0;
        for (var i = 0u; i < bodies; i++)
        {
            sum += world.OverlapAabb(V(i % 50, 0, -1), V(i % 50 + 2, 2, 1), into: s_shapes).Length;
        }
        return sum;
    }

    public static double Spawns(World world, uint bodies)
    {
        for (var i = 0u; i < bodies; i++)
        {
            world.Spawn(SpareId, new Body { Position = V(0, 50) }, Geometry.Ball(0.1f));
            world.Remove(SpareId);
        }
        return 0;
    }

    public static double Frame(World world, uint bodies)
    {
        Forces(world, bodies);
        world.Step();
        return world.Events(s_events).Length + Moved(world, bodies) + Rays(world, bodies / 10);
    }

#if D2
    private static Vector V(float x, float y, float _ = 0) => new(x, y);
#else
    private static Vector V(float x, float y, float z = 0) => new(x, y, z);
#endif
}
