#if D2
namespace Boxlock.D2;
#else
namespace Boxlock.D3;
#endif

// Queries see every command so far. `options` says what each sees, and `exclude` what it does not.
public sealed unsafe partial class World
{
    /// <summary>
    /// The first shape along a ray. Equal fractions go to the lower entity and shape index. A ray
    /// that starts inside a shape hits it at fraction 0.
    /// </summary>
    public Hit? Raycast(
        Vector origin, Vector end, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default)
    {
        boxlock_hit hit;
        fixed (ulong* excluded = exclude)
        {
            var sight = options.ToRaw(excluded, exclude.Length);
            Leave(boxlock_raycast(Enter(), origin.ToRaw(), end.ToRaw(), &sight, &hit));
        }
        return Hit.OrNull(hit);
    }

    /// <summary>
    /// The first shape that a moving ball meets, within <c>maxFraction</c> of its way. As all casts
    /// do, it stops about 5 mm deep.
    /// </summary>
    public Hit? Sweep(
        Vector start, Vector end, float radius, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, float maxFraction = 1)
    {
        boxlock_hit hit;
        fixed (ulong* excluded = exclude)
        {
            var sight = options.ToRaw(excluded, exclude.Length);
            Leave(boxlock_sweep_partway(
                Enter(), start.ToRaw(), end.ToRaw(), radius, maxFraction, &sight, &hit));
        }
        return Hit.OrNull(hit);
    }

    /// <summary>The first shape that a convex form meets as it moves from a pose.</summary>
    public Hit? CastShape(
        in Geometry geometry, Pose start, Vector translation, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default)
    {
        using var arena = Open();
        var (form, pose) = (geometry.ToRaw(arena), start.ToRaw());
        var sight = options.ToRaw(arena.Copy(exclude), exclude.Length);
        boxlock_hit hit;
        Leave(boxlock_cast_shape(Enter(), &form, &pose, translation.ToRaw(), &sight, &hit));
        return Hit.OrNull(hit);
    }

    /// <summary>Every shape along a ray, each once, nearest first.</summary>
    public ReadOnlySpan<Hit> RaycastAll(
        Vector origin, Vector end, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<Hit>? into = null) =>
        Find<Hit, boxlock_hit>(
            new(origin, end), options, exclude, into,
            static (session, q, hits, capacity, count) =>
                boxlock_raycast_all(session, q.A, q.B, q.Sight, hits, capacity, count));

    /// <summary>Every shape that a moving ball meets, each once, nearest first.</summary>
    public ReadOnlySpan<Hit> SweepAll(
        Vector start, Vector end, float radius, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<Hit>? into = null,
        float maxFraction = 1) =>
        Find<Hit, boxlock_hit>(
            new(start, end, radius) { MaxFraction = maxFraction }, options, exclude, into,
            static (session, q, hits, capacity, count) => boxlock_sweep_all_partway(
                session, q.A, q.B, q.Radius, q.MaxFraction, q.Sight, hits, capacity, count));

    /// <summary>Every shape that a moving convex form meets, each once, nearest first.</summary>
    public ReadOnlySpan<Hit> CastShapeAll(
        in Geometry geometry, Pose start, Vector translation, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<Hit>? into = null)
    {
        using var arena = Open();
        var (form, pose) = (geometry.ToRaw(arena), start.ToRaw());
        return Find<Hit, boxlock_hit>(
            new(translation) { Form = &form, Pose = &pose }, options, exclude, into,
            static (session, q, hits, capacity, count) => boxlock_cast_shape_all(
                session, q.Form, q.Pose, q.A, q.Sight, hits, capacity, count));
    }

    /// <summary>
    /// The shapes that overlap an axis-aligned box, sorted. As all overlaps do, it tests the shapes
    /// themselves, and a gap of up to 0.5 mm counts.
    /// </summary>
    public ReadOnlySpan<ShapeRef> OverlapAabb(
        Vector min, Vector max, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<ShapeRef>? into = null) =>
        Find<ShapeRef, boxlock_shape_ref>(
            new(min, max), options, exclude, into,
            static (session, q, hits, capacity, count) =>
                boxlock_overlap_aabb(session, q.A, q.B, q.Sight, hits, capacity, count));

    /// <summary>The shapes that hold a point, sorted.</summary>
    public ReadOnlySpan<ShapeRef> OverlapPoint(
        Vector point, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<ShapeRef>? into = null) =>
        Find<ShapeRef, boxlock_shape_ref>(
            new(point), options, exclude, into,
            static (session, q, hits, capacity, count) =>
                boxlock_overlap_point(session, q.A, q.Sight, hits, capacity, count));

    /// <summary>The shapes that overlap a convex form at a pose, sorted.</summary>
    public ReadOnlySpan<ShapeRef> OverlapShape(
        in Geometry geometry, Pose pose, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<ShapeRef>? into = null)
    {
        using var arena = Open();
        var (form, place) = (geometry.ToRaw(arena), pose.ToRaw());
        return Find<ShapeRef, boxlock_shape_ref>(
            new() { Form = &form, Pose = &place }, options, exclude, into,
            static (session, q, hits, capacity, count) =>
                boxlock_overlap_shape(session, q.Form, q.Pose, q.Sight, hits, capacity, count));
    }

    /// <summary>The shapes that overlap a capsule, nearest to its start first.</summary>
    public ReadOnlySpan<CapsuleHit> OverlapCapsule(
        Vector start, Vector end, float radius, in QueryOptions options = default,
        scoped ReadOnlySpan<ulong> exclude = default, ResultBuffer<CapsuleHit>? into = null) =>
        Find<CapsuleHit, boxlock_capsule_hit>(
            new(start, end, radius), options, exclude, into,
            static (session, q, hits, capacity, count) => boxlock_overlap_capsule(
                session, q.A, q.B, q.Radius, q.Sight, hits, capacity, count));

    /// <summary>
    /// Whether a character has room where it is for another capsule or, in 2D, box, as when it
    /// stands up. With neither options nor exclusions it meets what its own shape meets.
    /// </summary>
    public bool CharacterFits(
        ulong entity, in Geometry geometry, QueryOptions? options = null,
        scoped ReadOnlySpan<ulong> exclude = default)
    {
        using var arena = Open();
        var form = geometry.ToRaw(arena);
        var sight = options.GetValueOrDefault().ToRaw(arena.Copy(exclude), exclude.Length);
        var isOwn = options is null && exclude.IsEmpty;
        uint fits;
        Leave(boxlock_character_fits(Enter(), entity, &form, isOwn ? null : &sight, &fits));
        return fits != 0;
    }

    private ReadOnlySpan<T> Find<T, TRecord>(
        Query query, in QueryOptions options, scoped ReadOnlySpan<ulong> exclude,
        ResultBuffer<T>? into, Copier<boxlock_session, Query, TRecord> find)
        where T : unmanaged where TRecord : unmanaged
    {
        fixed (ulong* excluded = exclude)
        {
            var sight = options.ToRaw(excluded, exclude.Length);
            return _session.Copy(into, query with { Sight = &sight }, find);
        }
    }

    /// <summary>The arguments of any query that finds many shapes.</summary>
    private struct Query(Vector a, Vector b = default, float radius = 0)
    {
        public boxlock_vec3 A = a.ToRaw();
        public boxlock_vec3 B = b.ToRaw();
        public float Radius = radius;
        public float MaxFraction;
        public boxlock_geometry* Form;
        public boxlock_pose* Pose;
        public boxlock_query_options* Sight;
    }
}
