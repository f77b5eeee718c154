// Every typed command means what its script line means. Both twins write a replay file, which
// spells out every field of every command, and the two files must be the same. What is read back
// is given again beside the same line, so it too must have every field right.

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

    boxlock_config read;
    OK(typed, boxlock_get_config(typed, &read));
    config.history_bytes = read.history_bytes;
    CHECK(!memcmp(&read, &config, sizeof read) && read.history_bytes >= 256000000);
}

/// Spawns a body of one shape, removes it, and spawns what was read back of it.
static void spawn_twice(uint64_t entity, boxlock_body body, boxlock_shape shape, const char* line) {
    BOTH(boxlock_spawn(typed, entity, &body, &shape, 1), line);
    memset(&body, 0xff, sizeof body), memset(&shape, 0xff, sizeof shape);
    OK(typed, boxlock_get_body_definition(typed, entity, &body));
    OK(typed, boxlock_get_shape_definition(typed, entity, 0, &shape, NULL));
    char removal[64];
    sprintf(removal, "{'remove':{'entity':%d}}", (int)entity);
    BOTH(boxlock_remove(typed, entity), removal);
    BOTH(boxlock_spawn(typed, entity, &body, &shape, 1), line);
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
    spawn_twice(
        2, body, shapes[0],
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
        spawn_twice(100 + i, body, shape, line);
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

/// `keys` are those of the shape.
static void add_shape(boxlock_shape shape, const char* keys) {
    char line[1024];
    uint32_t index;
    sprintf(line, "{'add_shape':{'entity':100,'shape':{%s}}}", keys);
    BOTH(boxlock_add_shape(typed, 100, &shape, &index), line);
    from("\"shape_index\""), number(index);

    boxlock_form* form;
    OK(typed, boxlock_get_shape_definition(typed, 100, index, &shape, &form));
    CHECK((form != NULL) == (shape.geometry.kind == BOXLOCK_GEOMETRY_FORM));
    sprintf(line, "{'replace_shape':{'entity':100,'shape_index':%u,'shape':{%s}}}", index, keys);
    BOTH(boxlock_replace_shape(typed, 100, index, &shape), line);
    boxlock_form_destroy(form);
}

static void add(boxlock_geometry geometry, const char* spelling) {
    boxlock_shape shape = boxlock_default_shape();
    shape.geometry = geometry;
    char keys[512];
    sprintf(keys, "'geometry':%s", spelling);
    add_shape(shape, keys);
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

static void forms(void) {
    const boxlock_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 1}, {0, 2, 3}};
    const boxlock_geometry geometry = {.kind = dimension == 2 ? BOXLOCK_GEOMETRY_CHAIN
                                                              : BOXLOCK_GEOMETRY_MESH,
                                       .points = points,
                                       .point_count = 4,
                                       .triangles = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                                       .triangle_count = 2};
    const boxlock_material extras[] = {boxlock_default_material(), {1, 0.5f, 0.25f, {2, 0, 3}, 4}};
    boxlock_materials materials = {2, 5 - dimension, extras, (const uint8_t[]){2, 0, 1}};
#define EXTRAS                                                                                     \
    "'extra_materials':[{},{'friction':1,'restitution':0.5,'rolling_resistance':0.25,"             \
    "'surface_velocity':(2)<[2,0,3]>,'material_id':4}]"
#define MESH "'mesh':{'vertices':" POINTS ",'triangles':[[0,1,2],[0,2,3]]"
#define FORM(call, keys)                                                                           \
    (OK(NULL, call), add_shape(boxlock_form_shape(form), keys), boxlock_form_destroy(form))
    boxlock_form* form;
    FORM(boxlock_form_create(dimension, &geometry, &materials, 0, &form),
         dimension == 2 ? EXTRAS ",'geometry':{'chain':{'points':" POINTS
                                 ",'material_indices':[2,0,1]}}"
                        : EXTRAS ",'geometry':{" MESH ",'material_indices':[2,0]}}");
    if (dimension == 2) {
        return;
    }
    FORM(boxlock_form_create(3, &geometry, NULL, BOXLOCK_FORM_WELDED, &form),
         "'geometry':{" MESH ",'welded':true}}");

    boxlock_height_field grid = {
        .columns = 3, .height_count = 6, .heights = (const float[]){1, 2, 3, 4, 5, 6}};
#define GRID "'geometry':{'height_field':{'columns':3,'heights':[1,2,3,4,5,6]"
    FORM(boxlock_form_create_height_field(&grid, NULL, &form), GRID "}}");
    grid.scale = point, grid.highest = 9, grid.holes = (const uint32_t[]){1}, grid.hole_count = 1;
    FORM(boxlock_form_create_height_field(&grid, &materials, &form),
         EXTRAS "," GRID ",'scale':[1,2,3],'range':[0,9],'holes':[1],'material_indices':[2,0]}}");

    const boxlock_geometry children[] = {boxlock_ball(2).geometry, geometry};
    FORM(boxlock_form_create_compound(children, 2, &form),
         "'geometry':{'compound':{'children':[{'ball':{'radius':2}},{" MESH "}}]}}");

    // The second tile begins 0.5 mm from the first one's last corner, and is moved onto it.
    boxlock_geometry tile = geometry;
    tile.point_count = 3, tile.triangle_count = 1;
    const boxlock_pose poses[] = {{.position = {0, 0, 0}}, {.position = {2, 2, 1.00048828125f}}};
    FORM(boxlock_form_join_meshes((const boxlock_geometry[]){tile, tile}, poses, 2, &materials,
                                  &form),
         EXTRAS ",'geometry':{'mesh':{'vertices':[[0,0,0],[2,0,0],[2,2,1],[2,2,1],"
                "[4,2,1.00048828125],[4,4,2.00048828125]],'triangles':[[0,1,2],[3,4,5]],"
                "'material_indices':[2,0],'welded':true}}");
}

static void shape_changes(void) {
    const char* changes[] = {"'density':6",
                             "'friction':1",
                             "'restitution':0.5",
                             "'rolling_resistance':0.25",
                             "'surface_velocity':(2)<[2,0,3]>",
                             "'material_id':4",
                             "'filter':{'group':-7,'category_bits':8,'mask_bits':9}"};
    uint32_t indices[32], count;
    BOTH(boxlock_copy_shape_indices(typed, 100, indices, LENGTH(indices), &count),
         "{'definition':{'entity':100}}");
    from("\"shape_indices\"");
    for (uint32_t i = 0; i < count; i++) {
        number(indices[i]);
    }
    done();

    const uint32_t last = indices[count - 1];
    boxlock_shape_change change = {0, 0, {1, 0.5f, 0.25f, {2, 0, 3}, 4}, 6, -7, 8, 9};
    for (int i = 0; i < 7; i++) {
        char line[256];
        change.changes = 1u << i, change.material_index = i % 3;
        sprintf(line, "{'configure_shape':{'entity':100,'shape_index':%u,'material_index':%d,%s}}",
                last, i % 3, changes[i]);
        BOTH(boxlock_configure_shape(typed, 100, last, &change), line);
    }
}

static void masses(void) {
    boxlock_mass mass = {5, point, {6, 1, 0}, {1, 7, 0}, {0, 0, 8}}, read;
    if (dimension == 2) {
        mass.inertia_x = mass.inertia_y = V(0, 0, 0), mass.center.z = 0;
    }
    BOTH(boxlock_set_mass(typed, 1, &mass), "{'set_mass':{'entity':1,'mass':5,'center':[1,2<,3>],"
                                            "'inertia':(8)<[[6,1,0],[1,7,0],[0,0,8]]>}}");
    OK(typed, boxlock_get_mass_properties(typed, 1, &read));
    CHECK(!memcmp(&read, &mass, sizeof read));
    BOTH(boxlock_reset_mass(typed, 1), "{'reset_mass':{'entity':1}}");
}

/// With every number set, so that each kind must pick its own.
static boxlock_full_joint numbered(uint32_t kind, uint32_t flags, uint32_t extras) {
    boxlock_full_joint full = {boxlock_default_joint(kind, 1, 2),
                               extras,
                               -6,
                               7,
                               8,
                               9,
                               turn,
                               point,
                               spin,
                               10,
                               11,
                               12,
                               13,
                               0.125f,
                               14,
                               15,
                               16,
                               -1,
                               1.5f,
                               0};
    boxlock_joint* joint = &full.joint;
    joint->flags = flags, joint->target = 0.5f, joint->lower = 0.25f, joint->upper = 0.75f;
    joint->cone_limit = 1, joint->hertz = 2, joint->damping_ratio = 3, joint->motor_max = 5;
    joint->motor_speed = kind == BOXLOCK_JOINT_SPHERICAL ? 0 : 4;
    return full;
}

/// Makes the joint by the full call or, if it is `plain`, the other. Then makes what is read back.
static void join_twice(boxlock_full_joint full, int plain, const char* spelling) {
    char line[1024];
    sprintf(line, "{'create_joint':{'joint':7,'entity_a':1,'entity_b':2,'kind':%s}}", spelling);
    BOTH(plain ? boxlock_create_joint(typed, 7, &full.joint)
               : boxlock_create_full_joint(typed, 7, &full),
         line);
    OK(typed, boxlock_get_joint_definition(typed, 7, &full));
    BOTH(boxlock_remove_joint(typed, 7), "{'remove_joint':{'joint':7}}");
    BOTH(boxlock_create_full_joint(typed, 7, &full), line);
    BOTH(boxlock_remove_joint(typed, 7), "{'remove_joint':{'joint':7}}");
}

static void joint(uint32_t kind, uint32_t flags, const char* spelling) {
    const boxlock_full_joint usual = {.joint = boxlock_default_joint(kind, 1, 2)};
    join_twice(flags ? numbered(kind, flags, 0) : usual, 1, spelling);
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
        joint(BOXLOCK_JOINT_PARALLEL, 0, "{'parallel':{}}");
        joint(BOXLOCK_JOINT_PARALLEL, BOXLOCK_ENABLE_SPRING,
              "{'parallel':{'spring':" SPRING ",'max_torque':5}}");
    }
    joint(BOXLOCK_JOINT_MOTOR, 0, "{'motor':{}}");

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

static void full_joints(void) {
#define FULL(kind, flags, extras, spelling)                                                        \
    join_twice(numbered(BOXLOCK_JOINT_##kind, flags, extras), 0, spelling)
#define ANGULAR "'angular_spring':{'hertz':8,'damping_ratio':9}"
    FULL(DISTANCE, 0, BOXLOCK_EXTRA_SPRING_FORCE,
         "{'distance':{'length':0.5,'spring_force':{'lower':-6,'upper':7}}}");
    FULL(WELD, 0, BOXLOCK_EXTRA_ANGULAR_SPRING, "{'weld':{" ANGULAR "}}");
    FULL(WELD, BOXLOCK_ENABLE_SPRING, BOXLOCK_EXTRA_LINEAR_SPRING_ONLY,
         "{'weld':{'linear_spring':" SPRING "}}");
    FULL(MOTOR, BOXLOCK_ENABLE_SPRING, BOXLOCK_EXTRA_ANGULAR_SPRING,
         "{'motor':{'linear_velocity':[1,2<,3>],'angular_velocity':" SPIN ",'max_force':10,"
         "'max_torque':11,'max_spring_force':12,'max_spring_torque':13,'linear_spring':" SPRING
         "," ANGULAR "}}");
    if (dimension == 3) {
#define STEERING                                                                                   \
    "{'wheel':{'spring':null,'steering':{'target_angle':0.125,'max_torque':16,"                    \
    "'spring':{'hertz':14,'damping_ratio':15}"
        FULL(WHEEL, 0, BOXLOCK_EXTRA_STEERING, STEERING "}}}");
        FULL(WHEEL, 0, BOXLOCK_EXTRA_STEERING | BOXLOCK_EXTRA_STEERING_LIMIT,
             STEERING ",'limit':{'lower':-1,'upper':1.5}}}}");
        FULL(SPHERICAL, BOXLOCK_ENABLE_MOTOR, 0,
             "{'spherical':{'target_rotation':" TURN ",'motor':{'max_torque':5,'velocity':" SPIN
             "}}}");
    }

    boxlock_full_joint hinge;
    OK(typed, boxlock_get_joint_definition(typed, 8, &hinge));
    CHECK(hinge.joint.entity_a == 2 && hinge.joint.entity_b == 1);
    hinge.joint.flags &= ~BOXLOCK_ENABLE_LIMIT;
    BOTH(boxlock_configure_joint(typed, 8, &hinge),
         "{'configure_joint':{'joint':8,'kind':{'revolute':{'motor':{'speed':2,'max_torque':3}}},"
         "'collide_connected':true,'frame_a':{'position':[1,2<,3>]},'frame_b':{'rotation':" TURN
         "},'constraint_hertz':6,'constraint_damping_ratio':7,'force_threshold':8,"
         "'torque_threshold':9}}");
    uint64_t id;
    uint32_t count;
    OK(typed, boxlock_copy_joint_ids(typed, &id, 1, &count));
    CHECK(count == 1 && id == 8);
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
    boxlock_field field;
    uint64_t id;
    uint32_t count;
    OK(typed, boxlock_copy_field_ids(typed, &id, 1, &count));
    BOTH(boxlock_get_field_definition(typed, id, &field), "{'fields':{}}");
    from("\"field\""), number(id), vector(field.center), number(field.strength),
        number(field.radius), done();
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

/// Ends with a step, in which one command acts and one is skipped.
static void schedules(void) {
    boxlock_command command = {.kind = BOXLOCK_COMMAND_REMOVE, .id = 103};
#define AT(tick, command) "{'schedule':{'tick':" #tick ",'command':" command "}}"
    BOTH(boxlock_schedule(typed, 5, &command), AT(5, "{'remove':{'entity':103}}"));
    BOTH(boxlock_schedule(typed, 0, &command), AT(0, "{'remove':{'entity':103}}"));
    command.kind = BOXLOCK_COMMAND_REMOVE_JOINT;
    BOTH(boxlock_schedule(typed, 0, &command), AT(0, "{'remove_joint':{'joint':103}}"));
    boxlock_scheduled all[3];
    uint32_t count;
    OK(typed, boxlock_copy_scheduled(typed, all, 3, &count));
    CHECK(count == 3 && all[0].kind == BOXLOCK_COMMAND_REMOVE && all[1].kind == command.kind);
    CHECK(all[2].tick == 5 && all[2].id == 103 && all[2].status == BOXLOCK_OK);
    BOTH(boxlock_unschedule(typed, 5), "{'unschedule':{'from_tick':5}}");

    BOTH(boxlock_step(typed), "{'step':{}}");
    OK(typed, boxlock_copy_scheduled(typed, NULL, 0, &count));
    OK(typed, boxlock_copy_skipped(typed, all, 3, &count));
    CHECK(count == 1 && all[0].tick == 0 && all[0].id == 103 && all[0].kind == command.kind);
    char message[64];
    OK(typed, boxlock_copy_skipped_message(typed, 0, message, sizeof message, NULL));
    CHECK(all[0].status == BOXLOCK_UNKNOWN_JOINT && strstr(message, "103") &&
          strstr(answer, message));
    GIVES(typed, boxlock_copy_skipped_message(typed, 1, message, sizeof message, NULL),
          BOXLOCK_INVALID, "index is 1");
    GIVES(typed, boxlock_schedule(typed, 0, &command), BOXLOCK_INVALID, "the present tick 1");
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
        bodies(), flags(), geometries(), forms(), shape_changes(), masses();
        joints(), full_joints(), motions(), schedules();
        compare_files();
        close_twins();
    }
}
