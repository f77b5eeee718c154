using System.Numerics;
using Boxlock;
using Boxlock.D3;

namespace Example;

/// <summary>What a player does. It holds until the next one.</summary>
internal readonly record struct Input(Vector2 Aim, bool Thrust = false, bool Fire = false);

/// <summary>The hits that each side has landed: all of the game that is not in the world.</summary>
internal readonly record struct Score(int Red, int Blue);

/// <summary>
/// The rules: two ships shoot at each other past a star, which bends their shots and swallows what
/// falls in. A tick depends only on the world, the score and the inputs, so it can be played again.
/// </summary>
internal sealed class Duel(World world)
{
    public const ulong Red = 1, Blue = 2;
    private const ulong Star = 3, FirstShot = 100;
    private const ulong ReloadTicks = 20, ShotTicks = 180;

    private readonly ResultBuffer<WorldEvent> _events = new();

    public static World NewWorld(ulong historyTicks)
    {
        var world = new World(Planar.Config() with { HistoryTicks = historyTicks });
        var surface = new Shape(Geometry.Ball(1)) { Sensor = true };
        world.Spawn(Star, new Body(BodyKind.Static), surface);
        world.SetField(Star, new Field(Vector3.Zero, Strength: 12, Radius: 9));
        foreach (var ship in new[] { Red, Blue })
        {
            var body = Planar.Body(BodyKind.Dynamic, Home(ship), heading: -Home(ship));
            world.Spawn(ship, body with { LinearDamping = 1 }, Geometry.Ball(1));
        }
        world.Start();
        return world;
    }

    /// <summary>
    /// A rewind returns to just after a step, so a tick answers events first and steps last.
    /// </summary>
    public Score Advance(Score score, Input red, Input blue)
    {
        foreach (var happened in world.Events(_events))
        {
            score = Answer(happened, score);
        }
        Steer(Red, red);
        Steer(Blue, blue);
        world.Step();
        return score;
    }

    private static Vector2 Home(ulong ship) => new(ship == Red ? -10 : 10, 0);

    private Score Answer(in WorldEvent happened, Score score)
    {
        // The side A is the sensor, or else has the lower id.
        var (a, b) = (happened.A.Entity, happened.B.Entity);
        if (happened.Kind is not (EventKind.Begin or EventKind.SensorBegin))
        {
            return score;
        }
        if (a == Star && b < FirstShot)
        {
            world.Teleport(b, Planar.Lift(Home(b)));
            world.SetVelocity(b, Vector3.Zero);
        }
        // A shot that met two things at once is gone by the second event.
        else if (a < FirstShot && b >= FirstShot && world.TryGetBody(b, out _))
        {
            world.Remove(b);
            return new(score.Red + (a == Blue ? 1 : 0), score.Blue + (a == Red ? 1 : 0));
        }
        return score;
    }

    private void Steer(ulong ship, Input input)
    {
        if (input.Aim == Vector2.Zero)
        {
            return;
        }
        // Square roots and divisions are the same on every machine, as sines are not.
        var aim = input.Aim / MathF.Sqrt(input.Aim.X * input.Aim.X + input.Aim.Y * input.Aim.Y);
        world.Teleport(ship, rotation: Planar.Rotation(aim));
        if (input.Thrust)
        {
            world.ApplyForce(ship, Planar.Lift(aim * 20));
        }
        if (input.Fire && world.Tick % ReloadTicks == 0)
        {
            // An id that comes from the tick is the same when the tick is played again.
            var shot = FirstShot + 2 * world.Tick + ship;
            var muzzle = Planar.Flatten(world.GetBody(ship).Position) + aim * 1.5f;
            var body = Planar.Body(BodyKind.Dynamic, muzzle, aim);
            body.LinearVelocity = Planar.Lift(aim * 15);
            body.Bullet = true;
            world.Spawn(shot, body, Geometry.Ball(0.1f));
            world.Schedule(world.Tick + ShotTicks).Remove(shot);
        }
    }
}
