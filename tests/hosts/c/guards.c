// Wrong calls get a status and a message that names the cause, and change nothing.

#include "check.h"
#include <fenv.h>
#include <pthread.h>

static boxlock_session* world;
#define REFUSED(call, status, words) GIVES(world, call, BOXLOCK_##status, words)

static boxlock_session* open_scene(uint32_t dimension) {
    boxlock_session* scene = open_session(boxlock_default_config(dimension));
    spawn(scene, 1, BOXLOCK_KIND_STATIC, V(0, -0.5f, 0), boxlock_box(20, 0.5f, 20));
    for (int i = 2; i <= 4; i++) {
        spawn(scene, i, BOXLOCK_KIND_DYNAMIC, V(2.0f * i, 0.5f, 0), boxlock_ball(0.5f));
    }
    return scene;
}

static void null_pointers(void) {
    boxlock_body body = boxlock_default_body(BOXLOCK_KIND_DYNAMIC);
    uint32_t count = 7;
    GIVES(NULL, boxlock_step(NULL), BOXLOCK_NULL_POINTER, "session is NULL");
    GIVES(NULL, boxlock_copy_events(NULL, NULL, 0, &count), BOXLOCK_NULL_POINTER, "session");
    CHECK(count == 0);
    REFUSED(boxlock_spawn(world, 9, NULL, NULL, 0), NULL_POINTER, "boxlock_body is NULL");
    REFUSED(boxlock_spawn(world, 9, &body, NULL, 1), NULL_POINTER, "entity 9: shapes is NULL");
    REFUSED(boxlock_get_digest(world, NULL), NULL_POINTER, "digest");
    REFUSED(boxlock_copy_bodies(world, NULL, 9, &count), NULL_POINTER, "buffer");
    REFUSED(boxlock_copy_bodies(world, NULL, 0, NULL), NULL_POINTER, "count");
    REFUSED(boxlock_apply(world, NULL, 1, NULL), NULL_POINTER, "commands");
    REFUSED(boxlock_json(world, NULL), NULL_POINTER, "line");
    REFUSED(boxlock_save(world, NULL), NULL_POINTER, "snapshot");
    REFUSED(boxlock_restore(world, NULL), NULL_POINTER, "snapshot");
    OK(world, boxlock_apply(world, NULL, 0, NULL));
    boxlock_destroy(NULL), boxlock_snapshot_destroy(NULL), boxlock_rig_destroy(NULL);
}

static void bad_values(uint32_t dimension) {
    boxlock_body body = {0};
    boxlock_shape shapes[] = {boxlock_ball(1), boxlock_default_shape()};
    REFUSED(boxlock_spawn(world, 9, &body, NULL, 0), INVALID, "entity 9: kind is 0");
    body = boxlock_default_body(BOXLOCK_KIND_DYNAMIC);
    REFUSED(boxlock_spawn(world, 9, &body, shapes, 2), INVALID, "shapes[1].geometry.kind is 0");
    shapes[1] = boxlock_ball(NAN);
    REFUSED(boxlock_spawn(world, 9, &body, shapes, 2), INVALID, "radius is NaN");
    REFUSED(boxlock_spawn(world, 2, &body, shapes, 1), DUPLICATE_ENTITY, "entity 2");
    REFUSED(boxlock_spawn(world, 9, &body, shapes, UINT32_MAX), LIMIT, "shapes has 4294967295");
    shapes[0].geometry = (boxlock_geometry){
        .kind = BOXLOCK_GEOMETRY_HULL, .points = &body.position, .point_count = UINT32_MAX};
    REFUSED(boxlock_spawn(world, 9, &body, shapes, 1), LIMIT, "shapes[0].geometry.points");
    body.flags = 0x41;
    REFUSED(boxlock_spawn(world, 9, &body, NULL, 0), INVALID, "flags has 0x40");
    REFUSED(boxlock_teleport(world, 2, NULL, NULL), INVALID, "neither position nor rotation");
    REFUSED(boxlock_configure(world, 2, &(boxlock_body_change){.set_flags = 1, .clear_flags = 3}),
            INVALID, "both have 0x1");
    if (dimension == 2) {
        REFUSED(boxlock_apply_torque(world, 2, V(1, 0, 0)), INVALID, "2D turns about z");
    }
    boxlock_joint weld = boxlock_default_joint(BOXLOCK_JOINT_WELD, 1, 2);
    weld.flags = BOXLOCK_ENABLE_MOTOR;
    REFUSED(boxlock_create_joint(world, 5, &weld), INVALID, "joint 5: flags has 0x4");
    REFUSED(boxlock_remove(world, 9), UNKNOWN_ENTITY, "entity 9");
    REFUSED(boxlock_remove_shape(world, 2, 9), UNKNOWN_SHAPE, "index 9");
    REFUSED(boxlock_set_joint_motor(world, 9, 1, 1), UNKNOWN_JOINT, "joint 9");
    REFUSED(boxlock_remove_field(world, 9), UNKNOWN_FIELD, "field 9");
    REFUSED(boxlock_rewind(world, 9), OUT_OF_HISTORY, "since history_ticks is 0");
    REFUSED(boxlock_json(world, "{\"step\":"), SYNTAX, "step");
    REFUSED(boxlock_json(world, "{\"remove\":{\"entity\":9}}"), UNKNOWN_ENTITY, "entity 9");
    REFUSED(boxlock_record(world, "no/such/place", 0), IO, "cannot write no/such/place");
    REFUSED(boxlock_apply_all(world, &(boxlock_command){0}, UINT32_MAX), LIMIT, "commands");
    REFUSED(boxlock_apply_all(world, &(boxlock_command){0}, 1), INVALID, "commands[0]");

    boxlock_snapshot* saved;
    boxlock_session* other = open_scene(5 - dimension);
    OK(other, boxlock_save(other, &saved));
    REFUSED(boxlock_restore(world, saved), INVALID, "other dimension");
    GIVES(NULL, boxlock_step((boxlock_session*)saved), BOXLOCK_INVALID, "not a boxlock_session");
    boxlock_snapshot_destroy(saved), boxlock_destroy(other);
    boxlock_config config = boxlock_default_config(4);
    GIVES(NULL, boxlock_create(boxlock_this_host(), &config, &other), BOXLOCK_INVALID,
          "dimension is 4");
}

static void bad_forms(uint32_t dimension) {
    boxlock_form* form;
    const boxlock_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    boxlock_geometry ball = boxlock_ball(1).geometry;
    const boxlock_material extra = boxlock_default_material();
    const uint8_t index = 1;
#define UNMADE(call, status, words) (GIVES(NULL, call, BOXLOCK_##status, words), CHECK(!form))
    UNMADE(boxlock_form_create(4, &ball, NULL, 0, &form), INVALID, "dimension is 4");
    UNMADE(boxlock_form_create(dimension, &ball, NULL, BOXLOCK_FORM_WELDED, &form), INVALID,
           "only a mesh");
    UNMADE(
        boxlock_form_create(dimension, &ball, &(boxlock_materials){1, 0, &extra, NULL}, 0, &form),
        INVALID, "has one material");
    UNMADE(
        boxlock_form_create(dimension, &ball, &(boxlock_materials){0, 1, NULL, &index}, 0, &form),
        INVALID, "materials.indices are set on a ball");
    UNMADE(boxlock_form_create_height_field(&(boxlock_height_field){0}, NULL, &form), INVALID,
           "form: heights has 0");
    UNMADE(boxlock_form_create_height_field(&(boxlock_height_field){.height_count = UINT32_MAX},
                                            NULL, &form),
           LIMIT, "heights");
    UNMADE(boxlock_form_create_compound(NULL, 0, &form), INVALID, "children");
    UNMADE(boxlock_form_join_meshes(&ball, &(boxlock_pose){0}, 1, NULL, &form), INVALID,
           "tiles[0].kind is a ball");

    boxlock_shape shape = boxlock_form_shape(NULL);
    REFUSED(boxlock_add_shape(world, 1, &shape, NULL), NULL_POINTER, "geometry.form is NULL");
    shape.geometry.points = points;
    REFUSED(boxlock_add_shape(world, 1, &shape, NULL), INVALID, "not a boxlock_form");
    OK(NULL, boxlock_form_create(5 - dimension, &ball, NULL, 0, &form));
    shape = boxlock_form_shape(form);
    REFUSED(boxlock_add_shape(world, 1, &shape, NULL), INVALID, "form is of the other dimension");
    boxlock_form_destroy(form), boxlock_form_destroy(NULL);
}

static void bad_changes(uint32_t dimension) {
    boxlock_shape_change change = {.material_index = 256};
    REFUSED(boxlock_configure_shape(world, 2, 0, &change), INVALID,
            "entity 2: material_index is 256");
    boxlock_shape shape = boxlock_box(1, 1, 1);
    shape.geometry.radius = 0.5f;
    REFUSED(boxlock_replace_shape(world, 2, 9, NULL), NULL_POINTER, "boxlock_shape is NULL");
    if (dimension == 3) {
        REFUSED(boxlock_replace_shape(world, 2, 0, &shape), INVALID,
                "radius rounds a shape only in 2D");
    }
    const boxlock_mass mass = {.mass = 1, .inertia_x.x = 1};
    REFUSED(boxlock_set_mass(world, 2, &mass), INVALID, "inertia");
    boxlock_full_joint wheel = {.joint = boxlock_default_joint(BOXLOCK_JOINT_WHEEL, 1, 2)};
    REFUSED(boxlock_configure_joint(world, 5, &wheel), UNKNOWN_JOINT, "joint 5");
    wheel.extras = BOXLOCK_EXTRA_STEERING_LIMIT;
    REFUSED(boxlock_create_full_joint(world, 5, &wheel), INVALID, "joint 5: extras has 0x10");
    REFUSED(boxlock_schedule(world, 5, &(boxlock_command){.kind = 31}), INVALID, "kind is 31");
    REFUSED(boxlock_get_field_definition(world, 5, &(boxlock_field){0}), UNKNOWN_FIELD, "field 5");
    REFUSED(boxlock_get_shape_definition(world, 2, 1, &shape, NULL), UNKNOWN_SHAPE, "index 1");
}

/// With history off, whether or not a command has followed the step.
static void no_history(uint32_t dimension) {
    boxlock_session* scene = open_scene(dimension);
    boxlock_snapshot* early;
    step(scene, 3);
    GIVES(scene, boxlock_rewind(scene, 1), BOXLOCK_OUT_OF_HISTORY,
          "holds only the present tick 3, since history_ticks is 0");
    OK(scene, boxlock_remove(scene, 2));
    GIVES(scene, boxlock_seek(scene, 1), BOXLOCK_OUT_OF_HISTORY, "empty, since history_ticks is 0");

    OK(scene, boxlock_save(scene, &early));
    OK(scene, boxlock_record(scene, "guards.jsonl", 0));
    GIVES(scene, boxlock_restore(scene, early), BOXLOCK_INVALID, "no replay could lead to it");
    OK(scene, boxlock_stop_recording(scene));
    OK(scene, boxlock_restore(scene, early));
    boxlock_snapshot_destroy(early), boxlock_destroy(scene);
}

static void short_buffers(void) {
    step(world, 1);
    // On the heap, where valgrind sees a write past the end.
    boxlock_event *some = malloc(2 * sizeof *some), all[3];
    uint32_t count;
    REFUSED(boxlock_copy_events(world, some, 2, &count), BUFFER_TOO_SMALL, "must hold 3");
    CHECK(count == 3);
    OK(world, boxlock_copy_events(world, all, UINT32_MAX, &count));
    CHECK(count == 3 && all[2].b.entity == 4 && !memcmp(some, all, 2 * sizeof *some));
    free(some);

    char start[10];
    OK(world, boxlock_json(world, "{\"step\":{}}"));
    CHECK(boxlock_copy_answer(world, start, sizeof start, &count) == BOXLOCK_BUFFER_TOO_SMALL);
    char* whole = malloc(count);
    OK(world, boxlock_copy_answer(world, whole, count, NULL));
    CHECK(!strcmp(start, "{\"tick\":2") && strlen(whole) + 1 == count && whole[count - 2] == '}');
    free(whole);
    uint64_t tick;
    OK(world, boxlock_get_tick(world, &tick));
    CHECK(tick == 2);
}

static void batches(void) {
    const boxlock_command batch[] = {{.kind = BOXLOCK_COMMAND_REMOVE, .id = 4},
                                     {.kind = BOXLOCK_COMMAND_REMOVE, .id = 9},
                                     {.kind = BOXLOCK_COMMAND_REMOVE, .id = 3}};
    uint64_t before = digest_of(world);
    REFUSED(boxlock_apply_all(world, batch, 3), UNKNOWN_ENTITY, "entity 9");
    CHECK(digest_of(world) == before);
    uint32_t applied, left;
    REFUSED(boxlock_apply(world, batch, 3, &applied), UNKNOWN_ENTITY, "commands[1]: entity 9");
    CHECK(boxlock_copy_bodies(world, NULL, 0, &left) == BOXLOCK_BUFFER_TOO_SMALL);
    CHECK(applied == 1 && left == 3);
}

/// The digest of a run whose rotations and decimal numbers would round otherwise in another mode.
static uint64_t run_in_mode(uint32_t dimension, int mode) {
    boxlock_session* scene = open_scene(dimension);
    fesetround(mode);
    boxlock_rotation turn =
        dimension == 2 ? boxlock_rotation_2d(0.3f) : boxlock_rotation_3d(V(1, 2, 3), 0.3f);
    OK(scene, boxlock_teleport(scene, 2, NULL, &turn));
    OK(scene, boxlock_json(scene, "{\"configure\":{\"entity\":3,\"gravity_scale\":-0.7}}"));
    step(scene, 10);
    CHECK(fegetround() == mode);
    fesetround(FE_TONEAREST);
    uint64_t digest = digest_of(scene);
    boxlock_destroy(scene);
    return digest;
}

static void* cast_rays(void* unused) {
    for (int i = 0; i < 200; i++) {
        boxlock_hit hit;
        OK(world, boxlock_raycast(world, V(-9, 1, 0), V(-9, -1, 0), NULL, &hit));
        CHECK(hit.entity == 1 && hit.fraction == 0.5f);
    }
    return unused;
}

static void overlapping_calls(void) {
    pthread_t threads[3];
    for (uint32_t i = 0; i < LENGTH(threads); i++) {
        CHECK(!pthread_create(&threads[i], NULL, cast_rays, NULL));
    }
    step(world, 100);
    for (uint32_t i = 0; i < LENGTH(threads); i++) {
        CHECK(!pthread_join(threads[i], NULL));
    }
}

static uint32_t take_version(boxlock_session* session) {
    uint32_t version;
    OK(session, boxlock_get_simulation_version(session, &version));
    boxlock_destroy(session);
    return version;
}

static void simulation_versions(void) {
    boxlock_host host = *boxlock_this_host();
    boxlock_config config = boxlock_default_config(3);
    boxlock_session* made;
    CHECK(take_version(open_session(config)) == boxlock_simulation_version());
    OK(NULL, boxlock_create_with_version(&host, &config, 1, &made));
    CHECK(take_version(made) == 1);
    GIVES(NULL, boxlock_create_with_version(&host, &config, 99, &made), BOXLOCK_INVALID,
          "simulation_version is 99");

#define HEADER(version) "{\"boxlock\":1,\"dimension\":2,\"simulation_version\":" #version "}"
    OK(NULL, boxlock_create_from_header(&host, HEADER(1), 1, &made));
    CHECK(take_version(made) == 1);
    GIVES(NULL, boxlock_create_from_header(&host, HEADER(99), 1, &made), BOXLOCK_INVALID,
          "simulation_version: is 99");
    GIVES(NULL, boxlock_create_from_header(&host, "", 1, &made), BOXLOCK_INVALID, "blank");
    CHECK(made == NULL);

    // A host that demands the build of the first release still gets its bits.
    char first[256];
    snprintf(first, sizeof first, "simulation=1%s", strchr(BOXLOCK_BUILD_ID, ' '));
    host.abi_version = 1, host.build_id = first;
    OK(NULL, boxlock_create(&host, &config, &made));
    CHECK(take_version(made) == 1);
}

int main(void) {
    simulation_versions();
    CHECK(boxlock_abi_version() == BOXLOCK_ABI_VERSION);
    CHECK(!strcmp(boxlock_build_id(), BOXLOCK_BUILD_ID));
    CHECK(!strcmp(boxlock_status_name(-1), "unknown_status"));
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        world = open_scene(dimension);
        uint64_t before = digest_of(world);
        null_pointers(), bad_values(dimension), bad_forms(dimension), bad_changes(dimension),
            no_history(dimension);
        CHECK(digest_of(world) == before);
        short_buffers(), batches(), overlapping_calls();
        boxlock_destroy(world);
        CHECK(run_in_mode(dimension, FE_UPWARD) == run_in_mode(dimension, FE_TONEAREST));
        CHECK(run_in_mode(dimension, FE_DOWNWARD) == run_in_mode(dimension, FE_TONEAREST));
    }
}
