// Laws of forces, mass and sleep.

static void pause_for_no_time(Body body) {
    (void)body;
    B(World_Step)(world, 0, 4);
}

static void sleep_a_while(Body body) {
    B(Body_SetAwake)(body, false);
    step(3);
    B(Body_SetAwake)(body, true);
}

static void disable_a_while(Body body) {
    B(Body_Disable)(body);
    step(3);
    B(Body_Enable)(body);
}

static void be_static_a_while(Body body) {
    B(Body_SetType)(body, STATIC);
    step(3);
    B(Body_SetType)(body, DYNAMIC);
}

// A ball's spin, some steps after a torque of 1 N m and an interlude.
static float spin_after_torque(void (*interlude)(Body), int steps) {
    open_world(0);
    Body body = ball(DYNAMIC, 0, 0);
    B(Body_ApplyTorque)(body, ABOUT_Z(1), true);
    if (interlude) {
        interlude(body);
    }
    step(steps);
    return spin_of(body);
}

LAW(torque_lifetime,
    "A torque lasts one step. It waits through a zero-length step, sleep and disabling.") {
    number("spin_after_1_step", spin_after_torque(NULL, 1));
    number("spin_after_2_steps", spin_after_torque(NULL, 2));
    number("after_zero_length_step", spin_after_torque(pause_for_no_time, 1));
    number("after_sleep", spin_after_torque(sleep_a_while, 1));
    number("after_disabling", spin_after_torque(disable_a_while, 1));
}

SURPRISE(torque_while_static,
         "A pending force or torque survives a change to static, and acts once the body is dynamic "
         "again.",
         "Drops both when a body changes kind, is disabled or is put to sleep.") {
    number("spin", spin_after_torque(be_static_a_while, 1));
}

SURPRISE(off_center_shape,
         "An off-centre shape on a spinning body changes the velocity that it was created with.",
         "Sets the velocity after the shapes.") {
    open_world(0);
    Body body = bare(DYNAMIC, 0, 0);
    B(Body_SetAngularVelocity)(body, ABOUT_Z(2));
    add_ball(body, 1, 0.5f);
    number("velocity_y", B(Body_GetLinearVelocity)(body).y);
}

LAW(massless_body, "A dynamic body without shapes does not fall, and a sensor gives it mass.") {
    open_world(10);
    Body body = bare(DYNAMIC, 0, 0);
    step(10);
    flag("fell", y_of(body) < 0);
    shape_def.isSensor = true;
    number("mass_of_sensor", B(Body_GetMass)(ball(DYNAMIC, 0, 0)));
}

LAW(speed_limit, "Speed is clamped to 400 m/s.") {
    open_world(0);
    Body body = moving(ball(DYNAMIC, 0, 0), 1000);
    step(1);
    number("speed", speed_of(body));
}

SURPRISE(finite_input_overflows,
         "A finite impulse can make a velocity that is not a finite number.",
         "Bounds every input, and refuses to step a body that is not finite.") {
    open_world(0);
    Body body = ball(DYNAMIC, 0, 0);
    B(Body_ApplyLinearImpulseToCenter)(body, xy(3e38f, 0), true);
    flag("finite", isfinite(speed_of(body)));
}

SURPRISE(
    denormal_velocity,
    "Damping takes a velocity below the least normal float, so flush-to-zero would change results.",
    "Computes in the default float mode, and gives the host's back.") {
    open_world(0);
    Body body = moving(ball(DYNAMIC, 0, 0), 1e-36f);
    B(Body_SetLinearDamping)(body, 60);
    step(10);
    number("speed", speed_of(body));
}

SURPRISE(revolute_limits,
         "A revolute joint's limits must be within 0.99 of a half turn. Box3D narrows wider ones "
         "silently, and "
         "Box2D only asserts.",
         "Refuses wider ones.") {
    open_world(0);
    Body anchor = bare(STATIC, 0, 0);
    B(JointId) joint = hinge(anchor, ball(DYNAMIC, 0, 0));
    B(RevoluteJoint_SetLimits)(joint, -4, 4);
    number("upper", B(RevoluteJoint_GetUpperLimit)(joint));
}

static bool kinematic_sleeps(float speed) {
    open_world(0);
    Body body = moving(ball(KINEMATIC, 0, 0), speed);
    step(40);
    return !B(Body_IsAwake)(body);
}

SURPRISE(slow_kinematic_body, "A slow kinematic body falls asleep and stops.",
         "Keeps it awake while it has a velocity.") {
    threshold("sleeps_up_to_speed", kinematic_sleeps, 0.001f, 1);
}

typedef struct {
    Body ground, sleeper;
} Bed;

// A box that has fallen asleep on the ground.
static Bed bed(void) {
    open_world(10);
    Body ground = box(STATIC, 0, -0.5f, 10, 0.5f);
    Body sleeper = box(DYNAMIC, 0, 0.5f, 0.5f, 0.5f);
    step(60);
    return (Bed){ground, sleeper};
}

SURPRISE(teleported_sleeper,
         "A sleeping body that is teleported hangs in the air, and no End comes.",
         "Wakes it and what it touched.") {
    Body sleeper = bed().sleeper;
    teleport(sleeper, 0, 5);
    number("ends", (float)step(10).ends);
    number("y", y_of(sleeper));
}

SURPRISE(kind_change, "Changing a body's kind leaves what rests on it asleep.",
         "Wakes what it touches.") {
    Bed scene = bed();
    B(Body_SetType)(scene.ground, DYNAMIC);
    flag("neighbour_awake", B(Body_IsAwake)(scene.sleeper));
}

SURPRISE(gravity_change, "Changing gravity wakes nothing.", "Wakes every body.") {
    Body sleeper = bed().sleeper;
    B(World_SetGravity)(world, xy(0, 10));
    step(10);
    flag("awake", B(Body_IsAwake)(sleeper));
}

SURPRISE(static_into_sleeper,
         "A static body that is created in a sleeping one gives no Begin and no push.",
         "Wakes the bodies that overlap its bounds.") {
    Body sleeper = bed().sleeper;
    ball(STATIC, 0.75f, 0.6f);
    number("begins", (float)step(10).begins);
    flag("awake", B(Body_IsAwake)(sleeper));
}

SURPRISE(teleported_anchor,
         "Teleporting a static body leaves a sleeping one that is jointed to it behind.",
         "Wakes the bodies of its joints.") {
    open_world(0);
    Body anchor = bare(STATIC, 0, 0), partner = ball(DYNAMIC, 0, 0);
    hinge(anchor, partner);
    step(60);
    teleport(anchor, 5, 0);
    step(10);
    number("partner_x", x_of(partner));
}

#if BL_DIMENSION == 3

SURPRISE(kind_change_locks_world,
         "Changing the kind of a body that has a height field leaves the world locked.",
         "Refuses it.") {
    open_world(0);
    Body body = bare(STATIC, 0, 0);
    b3HeightFieldData* grid = b3CreateGrid(3, 3, b3Vec3_one, false);
    b3CreateHeightFieldShape(body, &shape_def, grid);
    b3Body_SetType(body, KINEMATIC);
    flag("locked", b3GetWorldFromId(world)->locked);
    b3GetWorldFromId(world)->locked = false;
    close_world();
    b3DestroyHeightField(grid);
}

#endif
