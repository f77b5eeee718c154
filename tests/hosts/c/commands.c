// Every typed command means what its script line means. Both twins write a replay file, which
// spells out every field of every command, and the two files must be the same.

#include "twins.h"

static const boxlock_vec3 point = {1, 2, 3}, spin = {0, 0, 0.75f};
static boxlock_rotation turn;
#define TURN "(0.5)<{'axis':[1,2,3],'angle':0.5}>"
#define SPIN "(0.75)<[0,0,0.75]>"

static void open_twins(void) {
    boxlock_config config = boxlock_default_config(dimension);
    config.flags = dimension == 2 ? BOXLOCK_CONFIG_NO_SLEEP | BOXLOCK_CONFIG_NO_CONTINUOUS
                                  : BOXLOCK_CONFIG_NO_SLEEP | BOXLOCK_CONFIG_NO_WARM_STARTING;
    config.gravity = V(1, -2, dimension == 3), config.tick_rate = 50, config.sub_steps = 5;
    config.hit_speed = 6, config.restitution_speed = 7, config.max_speed = 80;
    config.contact_hertz = 9, config.contact_damping_ratio = 11, config.contact_speed = 12;
    typed = open_session(config), scripted = open_session(config);
    OK(typed, boxlock_record(typed, "typed.jsonl", BOXLOCK_RECORD_STATES));
    OK(scripted, boxlock_record(scripted, "scripted.jsonl", BOXLOCK_RECORD_STATES));

    script("{'settings':{}}");
    from("\"gravity\"");
    vector(config.gravity), number(50), number(5), number(0), number(dimension == 3);
    number(dimension == 2), number(6), number(7), number(80), number(9), number(11), number(12);
}

static void bodies(void) {
    boxlock_body body = boxlock_default_body(BOXLOCK_KIND_DYNAMIC);
    boxlock_shape shapes[] = {boxlock_ball(0.5f), boxlock_box(1, 2, 3)};
    BOTH(boxlock_spawn(typed, 1, &body, shapes, 2),
         "{'spawn':{'entity':1,'shapes':[{'geometry':{'ball':{'radius':0.5}}},"
         "{'geometry':{'box':{'half_extents':[1,2<,3>]}}}]}}");

    body.position = point, body.rotation = turn;
    body.linear_velocity = V(4, 5, 6), body.angular_velocity = spin;
    body.gravity_scale = 2, body.linear_damping = 3, body.angular_damping = 4, body.sleep_speed = 5;
    shapes[0].geometry.center = point, shapes[0].surface_velocity = V(7, 0, 8);
    shapes[0].density = 2, shapes[0].friction = 3, shapes[0].restitution = 0.25f;
    shapes[0].rolling_resistance = 0.5f, shapes[0].one_way = V(0, 1, 0), shapes[0].group = -3;
    shapes[0].category_bits = 6, shapes[0].mask_bits = 1ull << 63, shapes[0].material_id = 9;
    BOTH(boxlock_spawn(typed, 2, &body, shapes, 1),
         "{'spawn':{'entity':2,'position':[1,2<,3>],'rotation':" TURN ",'angular_velocity':" SPIN
         ",'linear_velocity':[4,5<,6>],'gravity_scale':2,'linear_damping':3,'angular_damping':4,"
         "'sleep_speed':5,'shapes':[{'geometry':{'ball':{'radius':0.5,'center':[1,2<,3>]}},"
         "'surface_velocity':(7)<[7,0,8]>,'density':2,'friction':3,'restitution':0.25,"
         "'rolling_resistance':0.5,'one_way':[0,1<,0>],'material_id':9,'filter':{'group':-3,"
         "'category_bits':6,'mask_bits':'0x8000000000000000'}}]}}");
}

/// Each flag alone, so that no two can be swapped.
static void flags(void) {
    const char* body_flags[] = {"'bullet':true",   "'can_sleep':false", "'awake':false",
                                "'enabled':false", "'fields':false",    "'fast_rotation':true"};
    const char* cleared[] = {"'bullet':false", "'can_sleep':true", "'awake':true", "'enabled':true",
                             "'fields':true"};
    const char* locks[] = {"linear_x",  "linear_y",  "linear_z",
                           "angular_x", "angular_y", "angular_z"};
    const char* shape_flags[] = {"'sensor':true", "'contact_events':false", "'hit_events':false",
                                 "'sensor_events':false"};
    char line[256];
    for (int i = 0; i < 6; i++) {
        boxlock_body body = boxlock_default_body(BOXLOCK_KIND_KINEMATIC);
        boxlock_shape shape = boxlock_ball(1);
        body.flags = body.locks = 1u << i, shape.flags = 1u << i % 4;
        sprintf(line,
                "{'spawn':{'entity':%d,'kind':'kinematic',%s,'locks':{'%s':true},"
                "'shapes':[{'geometry':{'ball':{'radius':1}},%s}]}}",
                100 + i, body_flags[i], locks[i], shape_flags[i % 4]);
        BOTH(boxlock_spawn(typed, 100 + i, &body, &shape, 1), line);
    }
    for (int i = 0; i < 5; i++) {
        sprintf(line, "{'configure':{'entity':1,%s}}", body_flags[i]);
        BOTH(boxlock_configure(typed, 1, &(boxlock_body_change){.set_flags = 1u << i}), line);
        sprintf(line, "{'configure':{'entity':1,%s}}", cleared[i]);
        BOTH(boxlock_configure(typed, 1, &(boxlock_body_change){.clear_flags = 1u << i}), line);
    }
    const char* changes[] = {
        "'kind':'static'",     "'locks':{'angular_x':true,'angular_y':true,'angular_z':true}",
        "'gravity_scale':2",   "'linear_damping':3",
        "'angular_damping':4", "'sleep_speed':5"};
    boxlock_body_change change = {0, 0, 0, BOXLOCK_KIND_STATIC, BOXLOCK_LOCK_ROTATION, 2, 3, 4, 5};
    for (int i = 0; i < 6; i++) {
        change.changes = 1u << i;
        sprintf(line, "{'configure':{'entity':100,%s}}", changes[i]);
        BOTH(boxlock_configure(typed, 100, &change), line);
    }
}

static void add(boxlock_geometry geometry, const char* spelling) {
    boxlock_shape shape = boxlock_default_shape();
    shape.geometry = geometry;
    char line[512];
    uint32_t index;
    sprintf(line, "{'add_shape':{'entity':100,'shape':{'geometry':%s}}}", spelling);
    BOTH(boxlock_add_shape(typed, 100, &shape, &index), line);
    from("\"shape_index\""), number(index);
}

static void geometries(void) {
    const boxlock_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 1}, {0, 2, 3}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
#define POINTS "[[0,0<,0>],[2,0<,0>],[2,2<,1>],[0,2<,3>]]"
    // Every field is set, and each kind reads its own.
    boxlock_geometry all = {0,    0.25f, point, turn, {4, 5, 6}, {7, 8, 9}, {3, 2, 1},
                            1.5f, 7,     4,     2,    points,    triangles};
#define ADD(tag, spelling) (all.kind = BOXLOCK_GEOMETRY_##tag, add(all, spelling))
    ADD(CAPSULE, "{'capsule':{'a':[7,8<,9>],'b':[3,2<,1>],'radius':0.25}}");
    if (dimension == 2) {
        ADD(SEGMENT, "{'segment':{'a':[7,8],'b':[3,2]}}");
        ADD(CHAIN, "{'chain':{'points':" POINTS "}}");
        ADD(LOOP, "{'chain':{'points':" POINTS ",'closed':true}}");
    } else {
#define CYLINDER "{'cylinder':{'half_height':1.5,'radius':0.25,'center':[1,2,3],'rotation':" TURN
        ADD(CYLINDER, CYLINDER ",'sides':7}}");
        all.sides = 0;
        ADD(CYLINDER, CYLINDER "}}");
        ADD(MESH, "{'mesh':{'vertices':" POINTS ",'triangles':[[0,1,2],[0,2,3]]}}");
        ADD(MEDIAN_SPLIT_MESH,
            "{'mesh':{'vertices':" POINTS ",'triangles':[[0,1,2],[0,2,3]],'median_split':true}}");
        all.radius = 0;
    }
    ADD(HULL, "{'hull':{'points':" POINTS "(,'radius':0.25)}}");
    ADD(BOX, "{'box':{'half_extents':[4,5<,6>],'center':[1,2<,3>],'rotation':" TURN
             "(,'radius':0.25)}}");
    BOTH(boxlock_remove_shape(typed, 100, 2), "{'remove_shape':{'entity':100,'shape_index':2}}");
}

static void joint(uint32_t kind, uint32_t flags, const char* spelling) {
    boxlock_joint joint = boxlock_default_joint(kind, 1, 2);
    if (flags) {
        joint.flags = flags, joint.target = 0.5f, joint.lower = 0.25f, joint.upper = 0.75f;
        joint.cone_limit = 1, joint.hertz = 2, joint.damping_ratio = 3, joint.motor_max = 5;
        joint.motor_speed = kind == BOXLOCK_JOINT_SPHERICAL ? 0 : 4;
    }
    char line[512];
    sprintf(line, "{'create_joint':{'joint':7,'entity_a':1,'entity_b':2,'kind':%s}}", spelling);
    BOTH(boxlock_create_joint(typed, 7, &joint), line);
    BOTH(boxlock_remove_joint(typed, 7), "{'remove_joint':{'joint':7}}");
}

static void joints(void) {
    const uint32_t all = BOXLOCK_ENABLE_LIMIT | BOXLOCK_ENABLE_SPRING | BOXLOCK_ENABLE_MOTOR;
#define LIMIT "{'lower':0.25,'upper':0.75}"
#define SPRING "{'hertz':2,'damping_ratio':3}"
#define PARTS(max) "'limit':" LIMIT ",'spring':" SPRING ",'motor':{'speed':4,'max_" max "':5}}}"
    joint(BOXLOCK_JOINT_DISTANCE, 0, "{'distance':{}}");
    joint(BOXLOCK_JOINT_WHEEL, 0, "{'wheel':{}}");
    joint(BOXLOCK_JOINT_FILTER, 0, "{'filter':{}}");
    joint(BOXLOCK_JOINT_DISTANCE, all, "{'distance':{'length':0.5," PARTS("force"));
    joint(BOXLOCK_JOINT_REVOLUTE, all, "{'revolute':{'target_angle':0.5," PARTS("torque"));
    joint(BOXLOCK_JOINT_PRISMATIC, all, "{'prismatic':{'target_translation':0.5," PARTS("force"));
    joint(BOXLOCK_JOINT_WHEEL, all, "{'wheel':{" PARTS("torque"));
    joint(BOXLOCK_JOINT_WHEEL, BOXLOCK_ENABLE_LIMIT, "{'wheel':{'spring':null,'limit':" LIMIT "}}");
    joint(BOXLOCK_JOINT_WELD, BOXLOCK_ENABLE_SPRING,
          "{'weld':{'linear_spring':" SPRING ",'angular_spring':" SPRING "}}");
    if (dimension == 3) {
        joint(BOXLOCK_JOINT_SPHERICAL, all | BOXLOCK_ENABLE_CONE_LIMIT,
              "{'spherical':{'cone_limit':1,'twist_limit':" LIMIT ",'spring':" SPRING
              ",'motor':{'max_torque':5}}}");
    }

    boxlock_joint hinge = boxlock_default_joint(BOXLOCK_JOINT_REVOLUTE, 2, 1);
    hinge.flags = BOXLOCK_ENABLE_COLLISION | BOXLOCK_ENABLE_LIMIT;
    hinge.lower = 0.25f, hinge.upper = 0.75f;
    hinge.frame_a.position = point, hinge.frame_b.rotation = turn;
    hinge.constraint_hertz = 6, hinge.constraint_damping_ratio = 7;
    hinge.force_threshold = 8, hinge.torque_threshold = 9;
    BOTH(boxlock_create_joint(typed, 8, &hinge),
         "{'create_joint':{'joint':8,'entity_a':2,'entity_b':1,'kind':{'revolute':{'limit':" LIMIT
         "}},'collide_connected':true,'frame_a':{'position':[1,2<,3>]},'frame_b':{'rotation':" TURN
         "},'constraint_hertz':6,'constraint_damping_ratio':7,'force_threshold':8,"
         "'torque_threshold':9}}");
    BOTH(boxlock_set_joint_motor(typed, 8, 2, 3),
         "{'configure_joint':{'joint':8,'kind':{'revolute':{'limit':" LIMIT
         ",'motor':{'speed':2,'max_torque':3}}}}}");
}

static void motions(void) {
    const boxlock_vec3 push = {4, 5, 6};
#define ON(name, entity, rest) "{'" name "':{'entity':" #entity "," rest "}}"
    BOTH(boxlock_teleport(typed, 1, &point, NULL), ON("teleport", 1, "'position':[1,2<,3>]"));
    BOTH(boxlock_teleport(typed, 1, NULL, &turn), ON("teleport", 1, "'rotation':" TURN));
    BOTH(boxlock_set_target(typed, 101, &point, &turn),
         ON("set_target", 101, "'position':[1,2<,3>],'rotation':" TURN));
    BOTH(boxlock_set_velocity(typed, 1, &push, NULL), ON("set_velocity", 1, "'linear':[4,5<,6>]"));
    BOTH(boxlock_set_velocity(typed, 1, NULL, &spin), ON("set_velocity", 1, "'angular':" SPIN));
    BOTH(boxlock_apply_force(typed, 1, push, NULL), ON("apply_force", 1, "'force':[4,5<,6>]"));
    BOTH(boxlock_apply_impulse(typed, 1, push, &point),
         ON("apply_impulse", 1, "'impulse':[4,5<,6>],'point':[1,2<,3>]"));
    BOTH(boxlock_apply_torque(typed, 1, spin), ON("apply_torque", 1, "'torque':" SPIN));
    BOTH(boxlock_apply_angular_impulse(typed, 1, spin),
         ON("apply_angular_impulse", 1, "'impulse':" SPIN));
    BOTH(boxlock_set_gravity(typed, push), "{'set_gravity':{'gravity':[4,5<,6>]}}");
    BOTH(boxlock_set_field(typed, 3, &(boxlock_field){point, 4, 5}),
         "{'set_field':{'field':3,'center':[1,2<,3>],'strength':4,'radius':5}}");
    BOTH(boxlock_remove_field(typed, 3), "{'remove_field':{'field':3}}");

    boxlock_explosion blast = boxlock_default_explosion();
    blast.center = point, blast.impulse = 4, blast.radius = 5, blast.falloff = 6;
    BOTH(boxlock_explode(typed, &blast),
         "{'explode':{'center':[1,2<,3>],'impulse':4,'radius':5,'falloff':6}}");

    boxlock_wind wind = boxlock_default_wind();
    wind.velocity = push, wind.lift = 0.5f;
    BOTH(boxlock_apply_wind(typed, 2, &wind),
         "{'apply_wind':{'entity':2,'velocity':[4,5<,6>],'lift':0.5}}");

    const boxlock_command batch[] = {
        {.kind = BOXLOCK_COMMAND_APPLY_FORCE, .id = 2, .linear = push},
        {.kind = BOXLOCK_COMMAND_APPLY_TORQUE, .id = 1, .angular = spin}};
#define BATCH                                                                                      \
    "{'batch':{'commands':[{'apply_force':{'entity':2,'force':[4,5<,6>]}},"                        \
    "{'apply_torque':{'entity':1,'torque':" SPIN "}}]}}"
    BOTH(boxlock_apply(typed, batch, 2, NULL), BATCH);
    BOTH(boxlock_apply_all(typed, batch, 2), BATCH);
    BOTH(boxlock_remove(typed, 102), "{'remove':{'entity':102}}");
}

static void compare_files(void) {
    OK(typed, boxlock_stop_recording(typed));
    OK(scripted, boxlock_stop_recording(scripted));
    FILE *ours = fopen("typed.jsonl", "r"), *theirs = fopen("scripted.jsonl", "r");
    static char a[1 << 14], b[1 << 14];
    int lines = 0;
    for (CHECK(ours && theirs); fgets(b, sizeof b, theirs); lines++) {
        if (!fgets(a, sizeof a, ours) || strcmp(a, b)) {
            fprintf(stderr, "typed:    %sscripted: %s", a, b);
            exit(1);
        }
    }
    CHECK(lines > 60 && strstr(b, "\"bodies\"") && !fgets(a, sizeof a, ours));
    fclose(ours), fclose(theirs);
}

int main(void) {
    for (dimension = 2; dimension <= 3; dimension++) {
        turn = dimension == 2 ? boxlock_rotation_2d(0.5f) : boxlock_rotation_3d(point, 0.5f);
        open_twins();
        bodies(), flags(), geometries(), joints(), motions();
        BOTH(boxlock_step(typed), "{'step':{}}");
        compare_files();
        close_twins();
    }
}
