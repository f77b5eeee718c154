// Rigs, and skeletons in a session. The expected values are arithmetic.

#include "check.h"

#define D(x, y, z) ((boxlock_dvec3){x, y, z})
#define REFUSED(call, words) GIVES(NULL, call, BOXLOCK_INVALID, words)

static const double bent[] = {0, 0.25};

static void rig_refuses(const boxlock_rig* rig, boxlock_status status, const char* words) {
    char message[256];
    OK(NULL, boxlock_rig_last_error(rig, message, sizeof message, NULL));
    CHECK(status == BOXLOCK_INVALID && strstr(message, words));
}

static boxlock_rig* make_arm(void) {
    boxlock_bone bones[] = {boxlock_default_bone(-1, D(0, 0, 0), 3),
                            boxlock_default_bone(0, D(3, 0, 0), 2)};
    bones[1].lower = -0.125, bones[1].upper = 0.375;
    boxlock_rig* rig;
    OK(NULL, boxlock_rig_create("arm", bones, 2, &rig));
    return rig;
}

static void reading(void) {
    const char text[] = "rig arm bones 2\r\n"
                        "bone 0 parent -1 at 0 0 len 3 lim -0.5 0.5\r\n"
                        "bone 1 parent 0 at 3 0 len 2 lim -0.25 0.5\r\n";
    boxlock_rig* rig;
    GIVES(NULL, boxlock_rig_read(text, strlen(text), 0, &rig), BOXLOCK_SYNTAX, "line 1");
    OK(NULL, boxlock_rig_read(text, strlen(text), BOXLOCK_RIG_LENIENT, &rig));
    char words[128];
    boxlock_bone bones[2];
    boxlock_bone_pose poses[2];
    uint32_t count;
    OK(NULL, boxlock_rig_copy_name(rig, words, sizeof words, NULL));
    OK(NULL, boxlock_rig_copy_bones(rig, bones, 2, &count));
    CHECK(!strcmp(words, "arm") && bones[0].parent == -1 && bones[1].parent == 0);
    CHECK(bones[1].offset.x == 3 && bones[1].length == 2 && bones[1].axis.z == 1);
    CHECK(bones[1].lower == -0.25 && bones[1].upper == 0.5);
    OK(NULL, boxlock_rig_pose(rig, (const double[]){0, 0.25}, 2, poses, 2, &count));
    CHECK(poses[1].base.x == 3 && poses[1].base.y == 0 && poses[1].tip.y == 2);
    CHECK(poses[1].x_axis.y == 1 && poses[1].y_axis.x == -1 && poses[1].z_axis.z == 1);
    CHECK(boxlock_rig_pose(rig, (const double[]){NAN}, 1, poses, 2, &count) == BOXLOCK_INVALID);
    OK(NULL, boxlock_rig_last_error(rig, words, sizeof words, NULL));
    CHECK(strstr(words, "bone 0"));
    boxlock_rig_destroy(rig);
}

static void building(void) {
    boxlock_rig* rig = make_arm();
    char text[256];
    OK(NULL, boxlock_rig_check(rig));
    OK(NULL, boxlock_rig_write(rig, text, sizeof text, NULL));
    CHECK(!strcmp(text, "rig arm bones 2\n"
                        "bone 0 parent -1 at 0 0 len 3 lim -0.5 0.5\n"
                        "bone 1 parent 0 at 3 0 len 2 lim -0.125 0.375"));
    boxlock_rig_destroy(rig);

    boxlock_bone bone = boxlock_default_bone(0, D(1, 2, 3), 4);
    bone.axis = D(5, 6, 7);
    OK(NULL, boxlock_rig_create("loop", &bone, 1, &rig));
    OK(NULL, boxlock_rig_write(rig, text, sizeof text, NULL));
    CHECK(strstr(text, "bone3 0 parent 0 at 1 2 3 len 4 axis 5 6 7 lim"));
    rig_refuses(rig, boxlock_rig_check(rig), "the first bone is the root");
    boxlock_rig_destroy(rig);

    REFUSED(boxlock_rig_create("two words", &bone, 1, &rig), "must be one word");
    REFUSED(boxlock_rig_create("\xff", &bone, 1, &rig), "name: invalid utf-8");
    GIVES(NULL, boxlock_rig_create("a", &bone, UINT32_MAX, &rig), BOXLOCK_LIMIT, "bones has");
    bone.length = INFINITY;
    REFUSED(boxlock_rig_create("a", &bone, 1, &rig), "bone 0: length is inf");
    bone.parent = -2;
    REFUSED(boxlock_rig_create("a", &bone, 1, &rig), "bones[0].parent is -2");
    CHECK(rig == NULL);
}

static void offers_and_wheels(void) {
    boxlock_bone bone = boxlock_default_bone(-1, D(0, 0, 0), 1);
    boxlock_offer offer;
    OK(NULL, boxlock_bone_offer(&bone, -0.75, &offer));
    CHECK(offer.value == -0.5 && offer.residual == 0.25 && !offer.fits);
    OK(NULL, boxlock_bone_offer(&bone, 0.5, &offer));
    CHECK(offer.value == 0.5 && offer.residual == 0 && offer.fits);
    REFUSED(boxlock_bone_offer(&bone, NAN, &offer), "value is NaN");
    bone.lower = 1;
    REFUSED(boxlock_bone_offer(&bone, 0, &offer), "not below the lower limit");

    const double rim = 2 * acos(-1) * 0.5;
    double value, skid;
    OK(NULL, boxlock_rig_wheel_value(0.5, 3 * rim, 0.5, &value));
    OK(NULL, boxlock_rig_wheel_skid(0.5, value, 3 * rim, &skid));
    NEAR(value, 4.5), NEAR(skid, 1.5 * rim);
    REFUSED(boxlock_rig_wheel_value(0, 1, 0, &value), "radius is 0");
    REFUSED(boxlock_rig_wheel_skid(1, 1, NAN, &skid), "travel is NaN");
}

/// The forearm stands from (3, 0) to (3, 2).
static void boxes(void) {
    boxlock_rig* rig = make_arm();
    boxlock_bone_box both[2];
    boxlock_bone_pose poses[2];
    uint32_t count;
    OK(NULL, boxlock_rig_copy_boxes(rig, bent, 2, 0.5, both, 2, &count));
    CHECK(count == 2 &&
          !memcmp(&both[1], &(boxlock_bone_box){{3, 1}, {0, 1}, 1.5, 0.5}, sizeof *both));
    CHECK(boxlock_bone_box_contains(both[1], (boxlock_dvec2){3.5, 2.5}));
    CHECK(!boxlock_bone_box_contains(both[1], (boxlock_dvec2){3.51, 1}));
    OK(NULL, boxlock_rig_pose(rig, bent, 2, poses, 2, &count));
    CHECK(boxlock_bone_distance(poses[1], D(3, 5, 4)) == 5);
    rig_refuses(rig, boxlock_rig_copy_boxes(rig, bent, 2, -1, both, 2, &count), "radius is -1");
    boxlock_rig_destroy(rig);
}

static boxlock_body_state body_of(const boxlock_session* world, uint64_t entity) {
    boxlock_body_state state;
    OK(world, boxlock_get_body(world, entity, &state));
    return state;
}

static void hit_boxes(uint32_t dimension) {
    boxlock_session* world = open_session(boxlock_default_config(dimension));
    boxlock_rig* rig = make_arm();
    const boxlock_shape shapes[] = {boxlock_ball(0.25f), boxlock_ball(0.5f)};
    boxlock_skeleton_options options = {
        .dimension = dimension, .first_id = 10, .shapes = shapes, .shape_count = 1};
    boxlock_skeleton *arm, *other;
    REFUSED(boxlock_skeleton_create(rig, &options, &arm), "shape_count is 1, must be 0 or 2");
    options.shape_count = 2;
    OK(NULL, boxlock_skeleton_create(rig, &options, &arm));
    options.dimension = 5 - dimension, options.first_id = 20;
    OK(NULL, boxlock_skeleton_create(rig, &options, &other));
    boxlock_rig_destroy(rig);
    GIVES(world, boxlock_spawn_hit_boxes(world, other, NULL, NULL, 0), BOXLOCK_INVALID,
          "other dimension");

    // The second bone's id is taken, so the first must not be left behind.
    uint32_t count;
    spawn(world, 11, BOXLOCK_KIND_STATIC, V(0, 0, 0), shapes[0]);
    GIVES(world, boxlock_spawn_hit_boxes(world, arm, NULL, NULL, 0), BOXLOCK_DUPLICATE_ENTITY,
          "11");
    OK(world, boxlock_remove(world, 11));
    OK(world, boxlock_copy_bodies(world, NULL, 0, &count));

    boxlock_shape shape;
    OK(world, boxlock_spawn_hit_boxes(world, arm, NULL, NULL, 0));
    OK(world, boxlock_get_shape_definition(world, 11, 0, &shape, NULL));
    CHECK(body_of(world, 11).kind == BOXLOCK_KIND_KINEMATIC && shape.geometry.radius == 0.5f &&
          shape.group < 0);
    OK(world, boxlock_teleport_skeleton(world, arm, NULL, (const double[]){0.25}, 1));
    CHECK(body_of(world, 11).position.y == 3);
    OK(world, boxlock_set_skeleton_target(world, arm, &(boxlock_pose){.position = {1, 0, 0}},
                                          (const double[]){0.25}, 1));
    CHECK(body_of(world, 11).position.x == 0);
    step(world, 1);
    NEAR(body_of(world, 11).position.x, 1);
    OK(world, boxlock_release_skeleton(world, arm));
    CHECK(body_of(world, 11).kind == BOXLOCK_KIND_DYNAMIC);
    OK(world, boxlock_remove_skeleton(world, arm));
    OK(world, boxlock_copy_bodies(world, NULL, 0, &count));
    boxlock_skeleton_destroy(arm), boxlock_skeleton_destroy(other), boxlock_destroy(world);
}

static boxlock_full_joint joint_of(const boxlock_session* world, uint64_t id) {
    boxlock_full_joint full;
    OK(world, boxlock_get_joint_definition(world, id, &full));
    return full;
}

/// In 3D the elbow is a ball joint.
static void ragdoll(uint32_t dimension) {
    boxlock_session* world = open_session(boxlock_default_config(dimension));
    boxlock_rig* rig = make_arm();
    const boxlock_ball_joint elbow = {
        .bone = 1, .cone = 0.25, .lower_twist = -0.0625, .upper_twist = 0.125};
    const boxlock_skeleton_options options = {
        dimension, BOXLOCK_SKELETON_SELF_COLLISION, 10, 0.25f, 0, dimension - 2, 0, NULL, &elbow};
    boxlock_skeleton* arm;
    OK(NULL, boxlock_skeleton_create(rig, &options, &arm));
    const boxlock_pose shoulder = {.position = {0, 9, 0}};
    spawn(world, 1, BOXLOCK_KIND_STATIC, V(0, 0, 0), boxlock_ball(1));
    OK(world, boxlock_spawn_ragdoll(world, arm, &shoulder, bent, 2));
    OK(world, boxlock_mount_skeleton(world, arm, 1, &shoulder));
    boxlock_shape shape;
    OK(world, boxlock_get_shape_definition(world, 11, 0, &shape, NULL));
    CHECK(body_of(world, 11).position.y == 9 && shape.geometry.radius == 0.25f && !shape.group);
    if (dimension == 3) {
        const boxlock_joint ball = joint_of(world, 11).joint;
        const double turn = 2 * acos(-1);
        NEAR(ball.cone_limit, turn / 4), NEAR(ball.upper - ball.lower, turn * 0.1875);
    }

    const double wanted[] = {0.0625, 0.125};
    const boxlock_joint_drive motor = {
        .kind = BOXLOCK_DRIVE_MOTOR, .max_torque = 500, .seconds = 0.1f};
    for (int tick = 0; tick < 90; tick++) {
        OK(world, boxlock_drive_skeleton(world, arm, wanted, 2, &motor, 1));
        step(world, 1);
    }
    double values[2];
    uint32_t count;
    OK(world, boxlock_copy_skeleton_values(world, arm, values, 2, &count));
    WITHIN(values[0], wanted[0], 0.01), WITHIN(values[1], wanted[1], 0.01);

    boxlock_joint_drive each[] = {{BOXLOCK_DRIVE_LIMP, 2, 0, 0, 0},
                                  {BOXLOCK_DRIVE_SPRING, 0, 0, 3, 4}};
    OK(world, boxlock_drive_skeleton(world, arm, wanted, 2, each, 2));
    CHECK(joint_of(world, 10).joint.motor_max == 2 && joint_of(world, 11).joint.hertz == 3);
    CHECK(joint_of(world, 11).joint.damping_ratio == 4);
    GIVES(world, boxlock_drive_skeleton(world, arm, wanted, 2, each, 0), BOXLOCK_INVALID,
          "drive_count is 0");
    each[1].kind = 0;
    GIVES(world, boxlock_drive_skeleton(world, arm, wanted, 2, each, 2), BOXLOCK_INVALID,
          "drives[1].kind is 0");
    boxlock_rig_destroy(rig), boxlock_skeleton_destroy(arm), boxlock_destroy(world);
}

int main(void) {
    reading(), building(), offers_and_wheels(), boxes();
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        hit_boxes(dimension), ragdoll(dimension);
    }
}
