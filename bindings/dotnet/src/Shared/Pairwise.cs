#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

/// <summary>Questions about two convex forms, which need no world.</summary>
public static unsafe class Pairwise
{
    /// <summary>Whether they overlap.</summary>
    public static bool Overlap(in Geometry a, Pose poseA, in Geometry b, Pose poseB)
    {
        using var arena = Arena.Scratch();
        var (first, second) = (Place(a, poseA, arena), Place(b, poseB, arena));
        uint overlap;
        Status.Check(boxlock_pair_overlap(
            Dimension.N, &first.Form, &first.Pose, &second.Form, &second.Pose, &overlap));
        return overlap != 0;
    }

    /// <summary>How far apart they are, and their nearest points.</summary>
    public static Separation Distance(in Geometry a, Pose poseA, in Geometry b, Pose poseB)
    {
        using var arena = Arena.Scratch();
        var (first, second) = (Place(a, poseA, arena), Place(b, poseB, arena));
        Separation separation;
        Status.Check(boxlock_pair_distance(
            Dimension.N, &first.Form, &first.Pose, &second.Form, &second.Pose, &separation.Raw));
        return separation;
    }

    /// <summary>
    /// Where one that moves in a straight line first meets one that stands still.
    /// </summary>
    public static Hit? Cast(
        in Geometry moving, Pose start, Vector translation, in Geometry still, Pose pose)
    {
        using var arena = Arena.Scratch();
        var (first, second) = (Place(moving, start, arena), Place(still, pose, arena));
        boxlock_hit hit;
        Status.Check(boxlock_pair_cast(
            Dimension.N, &first.Form, &first.Pose, translation.ToRaw(), &second.Form, &second.Pose,
            &hit));
        return Hit.OrNull(hit);
    }

    internal static (boxlock_geometry Form, boxlock_pose Pose) Place(
        in Geometry geometry, Pose pose, Arena.Scope arena)
    {
        Library.Check();
        return (geometry.ToRaw(arena), pose.ToRaw());
    }
}

/// <summary>How far apart two forms are.</summary>
public readonly record struct Separation
{
    internal readonly boxlock_separation Raw;

    /// <summary>0 if they overlap.</summary>
    public float Distance => Raw.distance;

    /// <summary>The first form's nearest point.</summary>
    public Vector PointA => Raw.point_a.ToVector();

    /// <summary>The second form's nearest point.</summary>
    public Vector PointB => Raw.point_b.ToVector();

    /// <summary>From the first toward the second. It means nothing if they overlap.</summary>
    public Vector Normal => Raw.normal.ToVector();
}
