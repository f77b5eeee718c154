// Laws of queries and of geometry.

static bool tally(B(ShapeId) shape, void* count) {
    (void)shape;
    ++*(int*)count;
    return true;
}

#define PROXY(points, count, radius)                                                               \
    BY_DIMENSION(b2MakeProxy(points, count, radius), ((b3ShapeProxy){points, count, radius}))

// Whether the hull of some points, with a rounding, overlaps a ball that is alone in the world.
static bool overlaps(const Vec* points, int count, float rounding, Vec center, float radius) {
    open_world(0);
    sized_ball(STATIC, center.x, center.y, radius);
    B(ShapeProxy) proxy = PROXY(points, count, rounding);
    int found = 0;
    B(World_OverlapShape)(world, xy(0, 0), &proxy, ANYTHING, tally, &found);
    return found > 0;
}

static const Vec ORIGIN = {0};
static const Vec SEGMENT[] = {{.x = -2}, {.x = 0}};

static bool balls_overlap(float apart) {
    return overlaps(&ORIGIN, 1, 0.5f, xy(apart, 0), 0.5f);
}
static bool points_overlap(float apart) {
    return overlaps(&ORIGIN, 1, 0, xy(apart, 0), 0);
}

static bool in_capsule(float x, float y) {
    return overlaps(SEGMENT, 2, 0.25f, xy(x, y), 0.5f);
}
static bool beside_capsule(float distance) {
    return in_capsule(-1, distance);
}
static bool beyond_capsule(float distance) {
    return in_capsule(distance, 0);
}

LAW(overlap_slop, "Overlap has a slop of 0.0005 m, so tangent shapes overlap. The comparison is "
                  "inclusive in 2D and "
                  "strict in 3D.") {
    flag("tangent_balls_overlap", balls_overlap(1));
    threshold("balls_overlap_up_to", balls_overlap, 0.5f, 2);
    threshold("points_overlap_up_to", points_overlap, 1e-5f, 1);
}

LAW(capsule_overlap, "Two points and a radius make a capsule, with round caps and the same slop. "
                     "Tangency here is at "
                     "0.75 m.") {
    threshold("side_overlaps_up_to", beside_capsule, 0.5f, 2);
    threshold("cap_overlaps_up_to", beyond_capsule, 0.5f, 2);
    flag("square_corner_overlaps", in_capsule(0.6f, 0.6f));
}

// A ball cast along x at another on the origin.
static B(CastOutput) cast_ball(float from, float by) {
    return B(ShapeCast)(&(B(ShapeCastPairInput)){.proxyA = PROXY(&ORIGIN, 1, 0.5f),
                                                 .proxyB = PROXY(&ORIGIN, 1, 0.5f),
                                                 .transform = {xy(from, 0), UPRIGHT},
                                                 .translationB = xy(by, 0),
                                                 .maxFraction = 1});
}

LAW(cast_slop,
    "A cast stops one linear slop, 0.005 m, deep. Exact contact here is at fraction 0.4.") {
    number("fraction", cast_ball(-5, 10).fraction);
}

static bool cast_starts_inside(float depth) {
    B(CastOutput) cast = cast_ball(depth - 1, 1);
    return cast.hit && cast.fraction == 0;
}

LAW(cast_from_contact,
    "A cast that starts touching hits only if it moves inward, after 0.005 m. Fraction 0, with a "
    "zero normal, takes more than 3.75 mm of overlap.") {
    number("inward_travel", cast_ball(-1, 1).fraction);
    flag("outward_hits", cast_ball(-1, -1).hit);
    threshold("travels_up_to_overlap", cast_starts_inside, 1e-4f, 0.5f);
    number("overlapping_normal_length", B(Length)(cast_ball(-0.5f, 1).normal));
}

typedef struct {
    int order;              // one decimal digit for each ball, as they were reported
    float fractions[1 + 4]; // by ball
} Row;

static float note_ball(B(ShapeId) shape, Vec point, Vec normal, float fraction,
#if BL_DIMENSION == 3
                       uint64_t material, int triangle, int child,
#endif
                       void* context) {
    BY_DIMENSION((void)0, ((void)material, (void)triangle, (void)child)), (void)point, (void)normal;
    Row* row = context;
    int digit = (int)x_of(B(Shape_GetBody)(shape)) / 2;
    row->order = 10 * row->order + digit;
    row->fractions[digit] = fraction;
    return 1;
}

static bool note_overlap(B(ShapeId) shape, void* order) {
    *(int*)order = 10 * *(int*)order + (int)x_of(B(Shape_GetBody)(shape)) / 2;
    return true;
}

static void overlap_bounds(Vec min, Vec max, B(OverlapResultFcn) * visit, int* context) {
    B(AABB) bounds = {min, max};
    BY_DIMENSION(b2World_OverlapAABB(world, ORIGIN, bounds, ANYTHING, visit, context),
                 b3World_OverlapAABB(world, bounds, ANYTHING, visit, context));
}

// Makes four balls in a row in a given order, and notes the order in which a query reports them.
static Row query_row(const char* name, const char* creation) {
    open_world(0);
    for (; *creation; ++creation) {
        ball(STATIC, 2.0f * (float)(*creation - '0'), 0);
    }
    int order = 0;
    overlap_bounds(xy(0, -1), xy(10, 1), note_overlap, &order);
    number(name, (float)order);
    Row row = {0};
    B(World_CastRay)(world, ORIGIN, xy(10, 0), ANYTHING, note_ball, &row);
    return row;
}

SURPRISE(
    callback_order,
    "The order of a query's callbacks changes with the order of creation. Their distances do not.",
    "Sorts by distance, then by id.") {
    Row forward = query_row("order_if_made_1234", "1234"),
        backward = query_row("order_if_made_4321", "4321");
    flag("same_distances", forward.order > 0 && memcmp(forward.fractions, backward.fractions,
                                                       sizeof forward.fractions) == 0);
}

static bool ray_hits(Vec from, Vec by) {
    return B(World_CastRayClosest)(world, from, by, ANYTHING).hit;
}

SURPRISE(queries_see_sensors, "Queries report sensors like solid shapes.",
         "Leaves them out unless asked.") {
    open_world(0);
    shape_def.isSensor = true;
    ball(STATIC, 2, 0);
    flag("ray_hits", ray_hits(ORIGIN, xy(10, 0)));
}

SURPRISE(ray_from_inside,
         "The closest-hit ray cast skips a shape that it starts in. The callback form reports it.",
         "Uses the callback form.") {
    open_world(0);
    ball(STATIC, 2, 0);
    Row row = {0};
    B(World_CastRay)(world, xy(2.1f, 0), xy(10, 0), ANYTHING, note_ball, &row);
    flag("closest_hits", ray_hits(xy(2.1f, 0), xy(10, 0)));
    flag("callback_hits", row.order > 0);
}

static bool bounds_reach(float x) {
    int found = 0;
    overlap_bounds(xy(x, 0), xy(5, 0), tally, &found);
    return found > 0;
}

SURPRISE(enlarged_bounds,
         "A box query tests enlarged bounds, and so finds a ball beyond its radius of 0.5 m.",
         "Tests the box's corners against real geometry.") {
    open_world(0);
    ball(DYNAMIC, 0, 0);
    threshold("found_up_to", bounds_reach, 0.25f, 4);
}

LAW(one_sided_ground, "A ray misses a chain (2D) or a mesh (3D) from behind.") {
    open_world(0);
#if BL_DIMENSION == 2
    b2ChainSegment link = {xy(2, 0), {xy(1, 0), xy(-1, 0)}, xy(-2, 0), 0};
    b2CreateChainSegmentShape(bare(STATIC, 0, 0), &shape_def, &link);
#else
    b3MeshData* mesh = b3CreateGridMesh(3, 3, 1, 1, true);
    b3CreateMeshShape(bare(STATIC, 0, 0), &shape_def, mesh, b3Vec3_one);
#endif
    flag("hit_from_above", ray_hits(xy(0.2f, 1), xy(0, -2)));
    flag("hit_from_below", ray_hits(xy(0.2f, -1), xy(0, 2)));
    close_world();
    BY_DIMENSION((void)0, b3DestroyMesh(mesh));
}

static bool makes_capsule(float length) {
    B(ShapeId) shape = add_capsule(bare(STATIC, 0, 0), length);
    return shape.index1 != 0 && B(Shape_GetType)(shape) == B(_capsuleShape);
}

SURPRISE(short_capsule,
         "A capsule of 5 mm or less is silently not created in 2D, and becomes a ball in 3D.",
         "Makes a ball in both.") {
    open_world(0);
    threshold("no_capsule_up_to", makes_capsule, 1e-4f, 1);
    flag("any_shape_made", add_capsule(bare(STATIC, 0, 0), 1e-3f).index1 != 0);
}

SURPRISE(approximate_trigonometry,
         "The engine's sine and cosine are approximate: an angle can be off by 0.0016 rad.",
         "Uses `libm`.") {
    // Against the angle whose tangent is 1/4, so that no library's trigonometry is needed.
    B(CosSin) turn = B(ComputeCosSin)(0.24497866f);
    number("tangent_that_should_be_0.25", turn.sine / turn.cosine);
}

SURPRISE(shape_defaults, "The default density and category differ between the engines.",
         "Uses 1 and 1 in both.") {
    number("density", B(DefaultShapeDef)().density);
    digest("category_bits", B(DefaultShapeDef)().filter.categoryBits);
}

#if BL_DIMENSION == 2

SURPRISE(degenerate_hull, "A hull of points on a line silently becomes a unit square.",
         "Refuses it.") {
    b2Hull hull = b2ComputeHull((Vec[]){xy(0, 0), xy(1, 0), xy(2, 0)}, 3);
    b2Polygon polygon = b2MakePolygon(&hull, 0);
    number("hull_corners", (float)hull.count);
    number("polygon_area", b2ComputePolygonMass(&polygon, 1).mass);
}

SURPRISE(chain_events, "A chain's segments are made with contact and hit events off.",
         "Makes each segment itself.") {
    open_world(0);
    b2ChainDef def = b2DefaultChainDef();
    Vec points[] = {xy(2, 0), xy(1, 0), xy(-1, 0), xy(-2, 0)};
    def.points = points;
    def.count = 4;
    b2ShapeId segment;
    b2Chain_GetSegments(b2CreateChain(bare(STATIC, 0, 0), &def), &segment, 1);
    flag("contact_events", b2Shape_AreContactEventsEnabled(segment));
    flag("hit_events", b2Shape_AreHitEventsEnabled(segment));
}

#else

SURPRISE(borrowed_geometry, "A world copies a hull, but borrows a mesh or a height field.",
         "Keeps them alive as long as a session or a snapshot needs them.") {
    open_world(0);
    Body body = bare(STATIC, 0, 0);
    b3BoxHull hull = b3MakeCubeHull(1);
    b3MeshData* mesh = b3CreateGridMesh(2, 2, 1, 1, true);
    b3HeightFieldData* grid = b3CreateGrid(3, 3, b3Vec3_one, false);
    flag("hull", b3Shape_GetHull(b3CreateHullShape(body, &shape_def, &hull.base)) == &hull.base);
    flag("mesh",
         b3Shape_GetMesh(b3CreateMeshShape(body, &shape_def, mesh, b3Vec3_one)).data == mesh);
    flag("height_field",
         b3Shape_GetHeightField(b3CreateHeightFieldShape(body, &shape_def, grid)) == grid);
    close_world();
    b3DestroyMesh(mesh);
    b3DestroyHeightField(grid);
}

#endif
