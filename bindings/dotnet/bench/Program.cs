// Times each job in C# and in C, by turns on one world, and prints the best round of each in thread
// time. The argument is the shared library that peer.c was built into.
using System.Runtime.InteropServices;
using Boxlock;
using Boxlock.Bench;

const int Rounds = 60;

Library.Check();
var peer = NativeLibrary.Load(args[0]);
var clock = Export<Clock>("thread_seconds");

Console.WriteLine($"| {typeof(World).Namespace} | bodies | C, µs | C#, µs | ratio | bytes |");
Console.WriteLine("|---|--:|--:|--:|--:|--:|");
Compare(Jobs.Frame, bodies: 1000, repeats: 3);
Compare(Jobs.Frame, bodies: 50, repeats: 60);
Compare(Jobs.Moved, bodies: 1000, repeats: 200);
Compare(Jobs.Rays, bodies: 1000, repeats: 3);
Compare(Jobs.Overlaps, bodies: 1000, repeats: 3);
Compare(Jobs.Spawns, bodies: 1000, repeats: 2);
Compare(Jobs.Forces, bodies: 1000, repeats: 20);
Compare(Jobs.BatchedForces, bodies: 1000, repeats: 20);
Compare(Jobs.GetBody, bodies: 1000, repeats: 20);

void Compare(Func<World, uint, double> job, uint bodies, int repeats)
{
    using var world = Jobs.Scene(bodies);
    using var start = world.Save();
    var (inC, session) = (Export<PeerJob>(job.Method.Name), world.Handle.DangerousGetHandle());
    var (bestC, bestCSharp, bytes) = (double.MaxValue, double.MaxValue, 0L);
    for (var round = 0; round < Rounds; round++)
    {
        var c = Time(() => inC(session, bodies));
        var cSharp = Time(() => job(world, bodies));
        if (c.Outcome != cSharp.Outcome)
        {
            throw new InvalidOperationException($"{job.Method.Name} does other work in C");
        }
        (bestC, bestCSharp) = (Math.Min(bestC, c.Seconds), Math.Min(bestCSharp, cSharp.Seconds));
        bytes = cSharp.Bytes;
    }
    Console.WriteLine($"| {job.Method.Name} | {bodies} | {bestC * 1e6:F1} | {bestCSharp * 1e6:F1} "
        + $"| {bestCSharp / bestC:F2} | {bytes} |");

    (double Seconds, long Bytes, (double, ulong) Outcome) Time(Func<double> work)
    {
        world.Restore(start);
        var (sum, allocated, began) = (0.0, GC.GetAllocatedBytesForCurrentThread(), clock());
        for (var i = 0; i < repeats; i++)
        {
            sum += work();
        }
        var seconds = (clock() - began) / repeats;
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        world.Step();
        return (seconds, allocated, (sum, world.Digest));
    }
}

T Export<T>(string name) =>
    Marshal.GetDelegateForFunctionPointer<T>(NativeLibrary.GetExport(peer, name));

internal delegate double Clock();

internal delegate double PeerJob(IntPtr session, uint bodies);
