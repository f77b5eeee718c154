// Laws of contacts, their events, and continuous collision.

static bool begins_at_distance(float apart) {
    open_world(0);
    ball(STATIC, 0, 0);
    ball(DYNAMIC, apart, 0);
    return step(1).begins > 0;
}

// Two balls that overlap a little. Returns the dynamic one.
static Body touching_pair(void) {
    open_world(0);
    ball(STATIC, 0, 0);
    return ball(DYNAMIC, 0.99f, 0);
}

LAW(begin_after_step, "Begin is reported after the step, for balls with no gap in 3D and from a "
                      "gap of 0.02 m in 2D.") {
    touching_pair();
    number("begins_before_step", (float)B(World_GetContactEvents)(world).beginCount);
    number("begins_after_step", (float)step(1).begins);
    threshold("begins_up_to_distance", begins_at_distance, 0.5f, 2);
}

// A ball that strikes a static one, which it already touches.
static Body strike(float speed, float restitution_a, float restitution_b) {
    open_world(0);
    B(Shape_SetRestitution)(shape_of(ball(STATIC, 0, 0)), restitution_a);
    Body body = moving(ball(DYNAMIC, -1, 0), speed);
    B(Shape_SetRestitution)(shape_of(body), restitution_b);
    return body;
}

static float rebound(float speed, float restitution_a, float restitution_b) {
    Body body = strike(speed, restitution_a, restitution_b);
    step(1);
    return -speed_of(body) / speed;
}

static bool bounces(float speed) {
    return rebound(speed, 1, 1) > 0.5f;
}

LAW(restitution, "Restitution is the larger of the two, and acts only from 1 m/s up.") {
    number("of_0.25_and_0.75", rebound(4, 0.25f, 0.75f));
    number("of_0.75_and_0.25", rebound(4, 0.75f, 0.25f));
    threshold("no_bounce_up_to", bounces, 0.1f, 10);
}

static bool hits(float speed) {
    strike(speed, 0, 0);
    return step(1).hits > 0;
}

LAW(hit_speed, "Hit needs an approach above 1 m/s.") {
    threshold("no_hit_up_to", hits, 0.1f, 10);
}

static bool meet(int group, uint64_t mask, bool sensor) {
    open_world(0);
    shape_def.filter = (B(Filter)){1, mask, group};
    ball(DYNAMIC, 0, 0);
    shape_def.isSensor = sensor;
    ball(STATIC, 0.5f, 0);
    Seen seen = step(1);
    return seen.begins + seen.sensor_begins > 0;
}

LAW(group_filter, "A shared negative group suppresses contact before masks are read. A shared "
                  "positive one forces "
                  "contact over the masks, except for sensors.") {
    flag("no_group_open_masks", meet(0, 1, false));
    flag("no_group_closed_masks", meet(0, 2, false));
    flag("negative_open_masks", meet(-1, 1, false));
    flag("positive_closed_masks", meet(1, 2, false));
    flag("sensor_open_masks", meet(1, 1, true));
    flag("sensor_closed_masks", meet(1, 2, true));
}

static void separate(Body body) {
    teleport(body, 5, 0);
}
static void filter_out(Body body) {
    set_filter(body, (B(Filter)){1, 0, 0});
}

// How many steps after an edit its End comes, or -1 if it does not.
static float steps_until_end(void (*edit)(Body)) {
    Body body = touching_pair();
    step(1);
    edit(body);
    int steps = 0;
    for (; B(World_GetContactEvents)(world).endCount == 0; ++steps) {
        if (steps == 5) {
            return -1;
        }
        step(1);
    }
    return (float)steps;
}

LAW(end_lifetime, "End follows separation, removal and a filter change, on the step after the "
                  "edit, and comes once.") {
    number("steps_after_separation", steps_until_end(separate));
    number("steps_after_removal", steps_until_end(B(DestroyBody)));
    number("steps_after_filter_change", steps_until_end(filter_out));
    number("later_ends", (float)step(5).ends);
}

SURPRISE(end_of_removed_shape, "An End for a destroyed shape carries a dead id.",
         "Names both sides before they are gone.") {
    steps_until_end(B(DestroyBody));
    B(ContactEvents) events = B(World_GetContactEvents)(world);
    for (int i = 0; i < events.endCount; ++i) {
        flag("both_ids_valid", B(Shape_IsValid)(events.endEvents[i].shapeIdA) &&
                                   B(Shape_IsValid)(events.endEvents[i].shapeIdB));
    }
}

SURPRISE(filter_change,
         "A filter change that still allows a contact ends it and begins it again in one step.",
         "Orders the End first.") {
    Body body = touching_pair();
    step(1);
    set_filter(body, (B(Filter)){3, UINT64_MAX, 0});
    Seen seen = step(1);
    number("ends", (float)seen.ends);
    number("begins", (float)seen.begins);
}

SURPRISE(joint_over_contact,
         "In 3D, a joint that forbids collision leaves a contact that its bodies already have.",
         "Creates it colliding, then turns that off.") {
    open_world(0);
    Body a = ball(STATIC, 0, 0), b = ball(DYNAMIC, 0.99f, 0);
    step(1);
    hinge(a, b);
    number("ends", (float)step(2).ends);
}

SURPRISE(joint_removal,
         "Bodies that overlap do not begin to collide when the joint that forbade it is removed.",
         "Turns collision on before it removes a joint.") {
    open_world(0);
    Body a = ball(STATIC, 0, 0);
    B(JointId) joint = hinge(a, ball(DYNAMIC, 0.5f, 0));
    step(2);
    B(DestroyJoint)(joint, true);
    number("begins", (float)step(2).begins);
}

static float torque_reported_for_one(bool by_spring) {
    open_world(0);
    Body wheel = ball(DYNAMIC, 0, 0);
    B(JointId) joint = hinge(bare(STATIC, 0, 0), wheel);
    B(RevoluteJoint_EnableSpring)(joint, by_spring);
    B(RevoluteJoint_SetSpringHertz)(joint, 10);
    B(RevoluteJoint_SetSpringDampingRatio)(joint, 1);
    B(RevoluteJoint_EnableMotor)(joint, !by_spring);
    B(RevoluteJoint_SetMaxMotorTorque)(joint, 100);
    for (int tick = 0; tick < 20; ++tick) {
        B(Body_ApplyTorque)(wheel, ABOUT_Z(-1), true);
        step(1);
    }
    return roundf(
        BY_DIMENSION(b2Joint_GetConstraintTorque(joint), b3Joint_GetConstraintTorque(joint).z));
}

SURPRISE(
    joint_reaction,
    "A hinge that bears 1 N m reports twice that in 3D, and nothing in 2D if its spring bears it.",
    "Sums the solver's own impulses.") {
    number("by_motor", torque_reported_for_one(false));
    number("by_spring", torque_reported_for_one(true));
}

SURPRISE(total_impulse,
         "In 3D, a resting contact's total impulse is twice the weight that it bears.",
         "Halves it.") {
    open_world(10);
    box(STATIC, 0, -0.5f, 10, 0.5f);
    Body resting = ball(DYNAMIC, 0, 0.5f);
    step(20);
    B(ContactData) contact;
    if (B(Body_GetContactData)(resting, &contact, 1) == 1) {
        float total =
            BY_DIMENSION(contact.manifold, contact.manifolds[0]).points[0].totalNormalImpulse;
        number("times_the_weight", roundf(total / (B(Body_GetMass)(resting) * 10 * TICK)));
    }
}

static bool slides_once_frictionless(bool recycling) {
    open_world(10);
    if (!recycling) {
        B(World_SetContactRecycleDistance)(world, 0);
    }
    box(STATIC, 0, -0.5f, 10, 0.5f);
    Body body = box(DYNAMIC, 0, 0.5f, 0.5f, 0.5f);
    step(10);
    B(Shape_SetFriction)(shape_of(body), 0);
    moving(body, 0.1f);
    step(5);
    return speed_of(body) > 0.09f;
}

SURPRISE(recycled_contact,
         "A contact between bodies at rest is reused, and keeps its friction after a shape's has "
         "changed.",
         "Makes the engine compute the contact afresh.") {
    flag("slides", slides_once_frictionless(true));
    flag("slides_without_reuse", slides_once_frictionless(false));
}

static float sensor_events_after_respawns(int respawns) {
    open_world(0);
    Body visitor = ball(KINEMATIC, 0, 0);
    shape_def.isSensor = true;
    ball(STATIC, 0, 0);
    shape_def.isSensor = false;
    step(1);
    while (respawns-- > 0) {
        B(DestroyShape)(shape_of(visitor), false);
        add_ball(visitor, 0, 0.5f);
    }
    Seen seen = step(1);
    return (float)(seen.sensor_ends + seen.sensor_begins);
}

SURPRISE(generation_wrap,
         "A shape respawned exactly 65,536 times between steps loses a sensor's End and Begin.",
         "Skips that generation.") {
    number("events_after_1", sensor_events_after_respawns(1));
    number("events_after_65536", sensor_events_after_respawns(65536));
}

SURPRISE(
    pair_capacity,
    "Box3D drops new pairs beyond 16 for each moved shape. Here 40 balls on one spot make 780.",
    "Finds pairs on one thread, so that every run drops the same ones.") {
    open_world(0);
    for (int i = 0; i < 40; ++i) {
        ball(DYNAMIC, 0.001f * (float)i, 0);
    }
    number("begins", (float)step(1).begins);
}

// A ball of radius 0.1 that would go from x = -2 to 2 in a step.
static Body shot(bool bullet) {
    Body body = moving(sized_ball(DYNAMIC, -2, 0, 0.1f), 240);
    B(Body_SetBullet)(body, bullet);
    return body;
}

LAW(bullet_event,
    "A bullet is stopped by a kinematic target, and its Begin and Hit come a step late.") {
    open_world(0);
    ball(KINEMATIC, 0, 0);
    Body bullet = shot(true);
    Seen first = step(1);
    number("x_after_step_1", x_of(bullet));
    number("events_in_step_1", (float)(first.begins + first.hits));
    Seen second = step(1);
    number("begins_in_step_2", (float)second.begins);
    number("hit_speed_in_step_2",
           second.hits ? B(World_GetContactEvents)(world).hitEvents[0].approachSpeed : 0);
}

SURPRISE(fleeing_target,
         "A bullet never hits a target that is teleported 8 cm further off before each step.",
         "Holds a character's move back until such a bullet has its contact.") {
    open_world(0);
    Body target = ball(KINEMATIC, 0, 0);
    Body bullet = shot(true);
    int hits = 0;
    for (int tick = 0; tick < 30; ++tick) {
        teleport(target, 0.08f * (float)tick, 0);
        hits += step(1).hits;
    }
    number("hits", (float)hits);
    flag("bullet_is_behind", x_of(bullet) < x_of(target));
}

static bool is_stopped(bool bullet, B(BodyType) target, bool target_is_bullet, bool continuous) {
    open_world(0);
    B(World_EnableContinuous)(world, continuous);
    B(Body_SetBullet)(ball(target, 0, 0), target_is_bullet);
    Body body = shot(bullet);
    step(1);
    return x_of(body) < 0;
}

LAW(continuous_collision,
    "A fast ball is stopped by a static body. Only a bullet is stopped by a moving one, and "
    "never by another bullet.") {
    flag("body_by_static", is_stopped(false, STATIC, false, true));
    flag("body_by_kinematic", is_stopped(false, KINEMATIC, false, true));
    flag("body_by_dynamic", is_stopped(false, DYNAMIC, false, true));
    flag("bullet_by_dynamic", is_stopped(true, DYNAMIC, false, true));
    flag("bullet_by_bullet", is_stopped(true, DYNAMIC, true, true));
    flag("when_turned_off", is_stopped(true, STATIC, false, false));
}

SURPRISE(move_event_pose,
         "Box3D's move event has a fast body's pose from before continuous collision.",
         "Reads the body's transform.") {
    open_world(0);
    ball(STATIC, 0, 0);
    Body body = shot(false);
    step(1);
    B(BodyEvents) events = B(World_GetBodyEvents)(world);
    number("body_x", x_of(body));
    number("event_x", events.moveCount ? events.moveEvents[0].transform.p.x : 0);
}

static bool massless_shot_is_stopped(bool update_mass) {
    open_world(0);
    ball(STATIC, 0, 0);
    shape_def.density = 0;
    shape_def.updateBodyMass = update_mass;
    Body body = shot(false);
    B(Body_SetMassData)(body, (B(MassData)){.mass = 1});
    step(1);
    return x_of(body) < 0;
}

SURPRISE(mass_by_hand, "A body whose mass is only ever set by hand has no continuous collision.",
         "Computes the extents that it depends on.") {
    flag("stopped_after_mass_from_shapes", massless_shot_is_stopped(true));
    flag("stopped_without", massless_shot_is_stopped(false));
}

#if BL_DIMENSION == 3

SURPRISE(first_pairs_of_compound,
         "A new compound does not look for the bodies that are already in it.",
         "Asks the broad phase to look.") {
    open_world(0);
    ball(DYNAMIC, 0, 0);
    step(2);
    b3CompoundSphereDef child = {{xy(0.5f, 0), 0.5f}, b3DefaultSurfaceMaterial()};
    b3CompoundData* compound =
        b3CreateCompound(&(b3CompoundDef){.spheres = &child, .sphereCount = 1});
    b3CreateCompoundShape(bare(STATIC, 0, 0), &shape_def, compound);
    number("begins", (float)step(2).begins);
    close_world();
    b3DestroyCompound(compound);
}

SURPRISE(rounded_heights,
         "A height field's heights are rounded down and its bounds are not, so with a wide range "
         "a ray can miss it.",
         "Lowers the bounds by one step of the rounding.") {
    open_world(0);
    b3HeightFieldData* grid = b3CreateHeightField(&(b3HeightFieldDef){
        .heights = (float[]){5, 5, 5, 5},
        .scale = b3Vec3_one,
        .countX = 2,
        .countZ = 2,
        .globalMaximumHeight = 4000,
    });
    b3CreateHeightFieldShape(bare(STATIC, 0, 0), &shape_def, grid);
    flag("hit", b3World_CastRayClosest(world, (Vec){0.3f, 6, 0.4f}, xy(0, -2), ANYTHING).hit);
    close_world();
    b3DestroyHeightField(grid);
}

#endif
