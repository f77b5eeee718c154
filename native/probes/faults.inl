// Faults inside the solver and the narrow phase, which boxlock can only report. Each is measured on
// both engines where its scene exists in both. docs/engine-faults.md says what to do about them.

static Body level_ground(float half_width) {
    return box(STATIC, 0, -0.5f, half_width, 0.5f);
}

static Body locked(Body body, B(MotionLocks) locks) {
    B(Body_SetMotionLocks)(body, locks);
    return body;
}

static Body kept_upright(Body body) {
    return locked(body, BY_DIMENSION(((b2MotionLocks){false, false, true}),
                                     ((b3MotionLocks){false, false, false, true, true, true})));
}

static Body spinning_freely(float x, float y) {
    B(BodyDef) def = B(DefaultBodyDef)();
    def.type = DYNAMIC;
    def.position = xy(x, y);
    def.allowFastRotation = true;
    return B(CreateBody)(world, &def);
}

#define MAX_CORNERS 8

// Ground that is solid from above and passes through these points, from left to right: a chain, or
// a mesh 4 m deep. The mesh is returned for `clear_away`.
static void* surface(const Vec* points, int count) {
    Body body = bare(STATIC, 0, 0);
#if BL_DIMENSION == 2
    for (int i = 0; i + 1 < count; ++i) {
        Vec left = points[i], right = points[i + 1], along = b2Sub(right, left);
        b2ChainSegment link = {i + 2 < count ? points[i + 2] : b2Add(right, along),
                               {right, left},
                               i > 0 ? points[i - 1] : b2Sub(left, along),
                               0};
        b2CreateChainSegmentShape(body, &shape_def, &link);
    }
    return NULL;
#else
    Vec vertices[2 * MAX_CORNERS];
    int32_t indices[6 * MAX_CORNERS];
    for (int i = 0; i < count; ++i) {
        vertices[2 * i] = (Vec){points[i].x, points[i].y, -2};
        vertices[2 * i + 1] = (Vec){points[i].x, points[i].y, 2};
        int32_t quad[] = {2 * i, 2 * i + 1, 2 * i + 2, 2 * i + 2, 2 * i + 1, 2 * i + 3};
        memcpy(indices + 6 * i, quad, sizeof quad);
    }
    b3MeshDef def = {.vertices = vertices,
                     .vertexCount = 2 * count,
                     .indices = indices,
                     .triangleCount = 2 * (count - 1),
                     .identifyEdges = true};
    b3MeshData* mesh = b3CreateMesh(&def, NULL, 0);
    b3CreateMeshShape(body, &shape_def, mesh, b3Vec3_one);
    return mesh;
#endif
}

static void clear_away(void* mesh) {
    close_world();
    BY_DIMENSION((void)mesh, b3DestroyMesh(mesh));
}

static B(SurfaceMaterial) * material(void) {
    return &BY_DIMENSION(shape_def.material, shape_def.baseMaterial);
}

static float meets_locked_ball(float density) {
    open_world(0);
    locked(ball(DYNAMIC, 0, 0), (B(MotionLocks)){.linearX = true});
    shape_def.density = density;
    Body body = moving(ball(DYNAMIC, -2, 0), 5);
    step(60);
    return speed_of(body);
}

LAW(fault_locked_axis,
    "A body keeps its finite mass along a locked axis, so a heavy one that meets it at 5 m/s "
    "rebounds without any restitution. It should stop.") {
    number("speed_if_5_times_heavier", meets_locked_ball(5));
    number("speed_if_50_times_lighter", meets_locked_ball(0.02f));
}

static float peak_after_bounce(bool round) {
    open_world(10);
    level_ground(0.4f);
    material()->restitution = 0.9f;
    Body body = round ? sized_ball(DYNAMIC, 0, 4.6f, 0.6f) : box(DYNAMIC, 0, 4.6f, 0.6f, 0.6f);
    step(60);
    float peak = 0;
    for (int tick = 0; tick < 70; ++tick) {
        step(1);
        peak = B(MaxFloat)(peak, y_of(body) - 0.6f);
    }
    return peak;
}

LAW(fault_bounce_height,
    "Restitution is applied to each point of a contact once, so a box that lands flat can gain "
    "energy. A drop of 4 m with restitution 0.9 should rise to 3.24 m.") {
    number("box_rises_to", peak_after_bounce(false));
    number("ball_rises_to", peak_after_bounce(true));
}

// What is left of 2 m/s after a body has slid or rolled from x = -2 for two seconds.
static float speed_after_sliding(Body body) {
    step(20);
    moving(body, 2);
    step(120);
    return speed_of(body);
}

static Body slippery_crate(void) {
    material()->friction = 0;
    return kept_upright(box(DYNAMIC, -2, 0.905f, 0.4f, 0.9f));
}

LAW(fault_ghost_bump,
    "A body that slides at 2 m/s without friction is caught by edges that are level with the "
    "floor: the far side of a narrow groove, the seam between two boxes and, in 3D, a sliver in a "
    "mesh or the seam between two meshes.") {
    open_world(10);
    Vec groove[] = {xy(-4, 0),         xy(0, 0),    xy(0.04f, -0.03f),
                    xy(0.26f, -0.03f), xy(0.3f, 0), xy(12, 0)};
    void* mesh = surface(groove, 6);
    number("box_after_groove", speed_after_sliding(slippery_crate()));
    clear_away(mesh);

    open_world(10);
    groove[2].y = groove[3].y = 0;
    mesh = surface(groove, 6);
    number("box_after_level_slivers", speed_after_sliding(slippery_crate()));
    clear_away(mesh);

    open_world(10);
    box(STATIC, -2, -0.5f, 2, 0.5f);
    box(STATIC, 5, -0.5f, 5, 0.5f);
    number("box_after_two_boxes", speed_after_sliding(slippery_crate()));

    open_world(10);
    Vec floor[] = {xy(-4, 0), xy(0, 0), xy(12, 0)};
    void *left = surface(floor, 2), *right = surface(floor + 1, 2);
    material()->friction = 0;
    number("ball_after_two_surfaces", speed_after_sliding(ball(DYNAMIC, -2, 0.505f)));
    clear_away(left);
    clear_away(right);
}

static float sunken_capsule_ends_at(float x) {
    open_world(10);
#if BL_DIMENSION == 2
    void* mesh = surface((Vec[]){xy(-2, 0), xy(-1, 0), xy(0, 0), xy(1, 0), xy(2, 0)}, 5);
#else
    b3MeshData* mesh = b3CreateGridMesh(4, 4, 1, 1, true);
    b3CreateMeshShape(bare(STATIC, 0, 0), &shape_def, mesh, b3Vec3_one);
#endif
    Body body = kept_upright(bare(DYNAMIC, 0, 0));
    B(Body_SetTransform)(body, BY_DIMENSION(xy(x, 0.3f), ((Vec){x, 0.3f, 0.1f})), UPRIGHT);
    B(CreateCapsuleShape)(body, &shape_def, &(B(Capsule)){xy(0, -0.6f), xy(0, 0.6f), 0.25f});
    step(60);
    float y = y_of(body);
    clear_away(mesh);
    return y;
}

LAW(fault_sunken_capsule,
    "In 3D, a capsule whose axis starts through an inner edge of a flat mesh falls through. It "
    "should be pushed up to 0.85 m.") {
    number("y_from_an_edge", sunken_capsule_ends_at(0));
    number("y_from_a_face", sunken_capsule_ends_at(-0.4f));
}

LAW(fault_thin_plank,
    "In 2D, a thin plank that lands spinning at 40 m/s can pass through a chain, whose lowest "
    "point here is at 0.") {
    open_world(10);
    void* mesh = surface((Vec[]){xy(-6, 2), xy(0, 0), xy(6, 2)}, 3);
    Body plank = box(DYNAMIC, 0, 4, 1, 0.04f);
    // A turn of 1.8 rad.
    B(Body_SetTransform)
    (plank, xy(-0.3f, 4),
     BY_DIMENSION(((b2Rot){-0.22720204f, 0.97384763f}), ((b3Quat){{0, 0, 0.7833269f}, 0.62161f})));
    B(Body_SetLinearVelocity)(plank, xy(0, -40));
    B(Body_SetAngularVelocity)(plank, ABOUT_Z(6));
    step(30);
    number("y", y_of(plank));
    clear_away(mesh);
}

LAW(fault_creeping_ball,
    "In 3D, the normal under a ball is tilted by rounding, so one that cannot sleep rolls away on "
    "level ground.") {
    open_world(10);
    B(World_EnableSleeping)(world, false);
    level_ground(20);
    Body body = sized_ball(DYNAMIC, 0, 1, 0.03f);
    Vec start = BY_DIMENSION(xy(3.3f, 0.1f), ((Vec){3.3f, 0.1f, 1.7f}));
    B(Body_SetTransform)(body, start, UPRIGHT);
    step(3600);
    Vec drift = B(Sub)(B(Body_GetPosition)(body), start);
    drift.y = 0;
    number("drift_in_a_minute", B(Length)(drift));
}

static Body rolled_wheel(float speed) {
    open_world(10);
    box(STATIC, 0, -2.5f, 200, 2.5f);
    Body wheel = spinning_freely(0, 0.35f);
    add_ball(wheel, 0, 0.35f);
    B(Body_SetAngularVelocity)(moving(wheel, speed), ABOUT_Z(-speed / 0.35f));
    step(120);
    return wheel;
}

LAW(fault_fast_wheel,
    "A contact's point turns with its body for a whole step, so a wheel that turns far in one "
    "sinks into the ground and slows. This one has a radius of 0.35 m.") {
    Body wheel = rolled_wheel(40);
    number("depth_at_40", 0.35f - y_of(wheel));
    number("speed_left_of_40", speed_of(wheel));
    number("depth_at_5", 0.35f - y_of(rolled_wheel(5)));
}

#if BL_DIMENSION == 3

LAW(fault_spinning_top,
    "Friction acts at the mean of a contact's points, even those that do not touch, so a top on a "
    "sharp point soon stops. It should keep 30 rad/s.") {
    open_world(10);
    level_ground(20);
    const float r = 0.5f, d = 0.35355f, y = 0.3f;
    Vec corners[] = {{0, 0, 0},  {r, y, 0},   {d, y, d},  {0, y, r}, {-d, y, d},
                     {-r, y, 0}, {-d, y, -d}, {0, y, -r}, {d, y, -d}};
    b3HullData* cone = b3CreateHull(corners, 9, UINT8_MAX);
    Body top = spinning_freely(0, 0);
    b3CreateHullShape(top, &shape_def, cone);
    b3DestroyHull(cone);
    b3Body_SetAngularVelocity(top, (Vec){0, 30, 0});
    step(120);
    number("spin_after_2_seconds", b3Body_GetAngularVelocity(top).y);
}

#endif
