// Plays one match twice: with every input on time, and with Blue's arriving 12 ticks late at a
// server that is saved and loaded half-way. Both must end with the same bits.
using Example;

(ulong Tick, ulong Ship, Input Input)[] inputs =
[
    (0, Duel.Red, new(new(1, 0.25f), Fire: true)),
    (30, Duel.Blue, new(new(-1, -0.25f), Fire: true)),
    (120, Duel.Blue, new(new(0, 1), Thrust: true)),
    (150, Duel.Blue, new(new(-1, 0), Fire: true)),
    (330, Duel.Red, new(new(1, 0), Thrust: true, Fire: true)),
    (480, Duel.Blue, new(new(-1, -0.5f), Thrust: true, Fire: true)),
];

using var punctual = new Server();
punctual.World.Record("duel.jsonl");
Play(punctual, until: 600, lag: 0);
punctual.World.StopRecording();

using (var first = new Server())
{
    Play(first, until: 300, lag: 12);
    first.Save("duel.save");
}
using var resumed = Server.Load("duel.save");
Play(resumed, until: 600, lag: 12);

Console.WriteLine($"on time:      {punctual.Score}, digest {punctual.World.Digest:x16}");
Console.WriteLine($"late, loaded: {resumed.Score}, digest {resumed.World.Digest:x16}");
Console.WriteLine("`boxlock view duel.jsonl` shows the match");
return (punctual.Score, punctual.World.Digest) == (resumed.Score, resumed.World.Digest) ? 0 : 1;

void Play(Server server, ulong until, ulong lag)
{
    while (server.World.Tick < until)
    {
        foreach (var (tick, ship, input) in inputs)
        {
            if (server.World.Tick == tick + (ship == Duel.Blue ? lag : 0))
            {
                server.Receive(ship, tick, input);
            }
        }
        server.Tick();
    }
}
