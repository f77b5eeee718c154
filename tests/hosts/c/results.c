// Every typed result has the numbers of the script's answer, and the rest agree with arithmetic.

#include "twins.h"

static boxlock_session* open_scene(void) {
    boxlock_config config = boxlock_default_config(dimension);
    config.history_ticks = 100;
    boxlock_session* world = open_session(config);
    boxlock_shape sensor = boxlock_box(1, 0.125f, 1), heavy = boxlock_box(0.5f, 0.5f, 0.5f);
    sensor.flags = BOXLOCK_SHAPE_SENSOR, heavy.density = 3;
    boxlock_shape ball = boxlock_ball(0.5f);
    ball.restitution = 0.5f;
    spawn(world, 1, BOXLOCK_KIND_STATIC, V(0, -0.5f, 0), boxlock_box(20, 0.5f, 20));
    spawn(world, 2, BOXLOCK_KIND_DYNAMIC, V(0.25f, 3, 0.125f), ball);
    spawn(world, 3, BOXLOCK_KIND_STATIC, V(0, 1.75f, 0), sensor);
    spawn(world, 4, BOXLOCK_KIND_DYNAMIC, V(4, 0.5f, 0), heavy);
    spawn(world, 5, BOXLOCK_KIND_DYNAMIC, V(9, 5, 0), heavy);
    spawn(world, 6, BOXLOCK_KIND_KINEMATIC, V(-5, 1.25f, 0),
          boxlock_capsule(V(0, -0.5f, 0), V(0, 0.5f, 0), 0.5f));
    boxlock_joint hinge = boxlock_default_joint(BOXLOCK_JOINT_REVOLUTE, 1, 5);
    hinge.frame_a.position = V(8, 5.5f, 0), hinge.frame_b.position = V(-1, 0, 0);
    hinge.force_threshold = 50;
    OK(world, boxlock_create_joint(world, 7, &hinge));
    return world;
}

static void state(boxlock_body_state body) {
    const uint32_t kinds[] = {0, 1, 3, 1, 3, 3, 2};
    CHECK(body.kind == kinds[body.entity]);
    number(body.entity), vector(body.position);
    boxlock_rotation q = body.rotation;
    dimension == 2 ? (number(q.w), number(q.z)) : (vector(V(q.x, q.y, q.z)), number(q.w));
    vector(body.linear_velocity), angular(body.angular_velocity), number(body.awake);
}

/// Compares each item that a call copies, as `item`, with the answer from `key` on.
#define EACH(type, call, line, key, compare)                                                       \
    do {                                                                                           \
        type items[16];                                                                            \
        uint32_t count;                                                                            \
        BOTH(call, line), from("\"" key "\"");                                                     \
        for (type* item = items; item < items + count; item++) {                                   \
            compare;                                                                               \
        }                                                                                          \
        found += count, done();                                                                    \
    } while (0)
#define INTO items, LENGTH(items), &count
static uint32_t found, kinds_seen;

static void event(boxlock_event e) {
    const char* names[] = {"", "begin", "hit", "end", "sensor_begin", "sensor_end", "joint_thr"};
    number(e.tick);
    CHECK(!strncmp(cursor + strlen(",\"kind\":\""), names[e.kind], strlen(names[e.kind])));
    kinds_seen |= 1u << e.kind;
    if (e.kind == BOXLOCK_EVENT_BEGIN) {
        vector(e.point), vector(e.normal), number(e.penetration), number(e.speed);
    } else if (e.kind == BOXLOCK_EVENT_HIT) {
        vector(e.point), vector(e.normal), number(e.speed);
    } else if (e.kind == BOXLOCK_EVENT_JOINT_THRESHOLD) {
        number(e.joint);
    }
    side(e.a), side(e.b);
}

static void tick(void) {
    BOTH(boxlock_step(typed), "{'step':{}}");
    boxlock_event events[16];
    uint32_t total;
    OK(typed, boxlock_copy_events(typed, events, LENGTH(events), &total));
    from("\"events\"");
    for (uint32_t i = 0; i < total; i++) {
        event(events[i]);
    }
    total ? done() : CHECK(strstr(answer, "[]"));
}

static void states(void) {
    EACH(boxlock_body_state, boxlock_copy_bodies(typed, INTO), "{'state':{}}", "bodies",
         state(*item));
    EACH(boxlock_body_state, boxlock_copy_moved(typed, INTO), "{'moved':{}}", "bodies",
         state(*item));
    EACH(boxlock_pair, boxlock_copy_contacts(typed, INTO), "{'contacts':{}}", "contacts",
         (side(item->a), side(item->b)));
    EACH(boxlock_pair, boxlock_copy_sensor_overlaps(typed, INTO), "{'sensor_overlaps':{}}",
         "sensor_overlaps", (side(item->a), side(item->b)));
    EACH(boxlock_contact_point, boxlock_copy_contact_points(typed, 4, INTO),
         "{'contact_points':{'entity':4}}", "contact_points",
         (side(item->a), side(item->b), vector(item->point), vector(item->normal),
          number(item->penetration), number(item->impulse)));

    boxlock_body_state body;
    BOTH(boxlock_get_body(typed, 5, &body), "{'state':{'entities':[5]}}");
    from("\"bodies\""), state(body);
    BOTH(boxlock_get_body_at(typed, 7, 5, &body),
         "{'at':{'tick':7,'query':{'state':{'entities':[5]}}}}");
    from("\"bodies\""), state(body);
    boxlock_joint_state joint;
    BOTH(boxlock_get_joint(typed, 7, &joint), "{'joint_state':{'joint':7}}");
    from("\"force\""), vector(joint.force), angular(joint.torque), number(joint.angle);
    number(joint.translation);
    float mass;
    OK(typed, boxlock_get_mass(typed, 4, &mass));
    NEAR(mass, 3);

    boxlock_character_move move = boxlock_default_character_move();
    move.translation = V(0.5f, -1, 0.25f), move.snap = 0.25f;
    boxlock_character_state walked, kept;
    BOTH(boxlock_move_character(typed, 6, &move, &walked),
         "{'move_character':{'entity':6,'translation':[0.5,-1<,0.25>],'snap':0.25}}");
    from("\"translation\""), vector(walked.translation), number(walked.grounded);
    side(walked.ground), vector(walked.ground_normal);
    OK(typed, boxlock_get_character(typed, 6, &kept));
    CHECK(walked.ground.entity == 1 && !memcmp(&walked, &kept, sizeof kept));
}

static void hit(boxlock_hit h) {
    CHECK(h.hit == 1);
    number(h.entity), number(h.shape_index), vector(h.point), vector(h.normal), number(h.fraction);
    if (h.material_id != 0) {
        number(h.material_id);
    }
}

static void queries(void) {
    const boxlock_vec3 top = {0.125f, 9, 0.25f}, bottom = {0.25f, -2, 0.125f}, down = {0, -9, 0};
    const boxlock_geometry box = boxlock_box(0.25f, 0.5f, 0.75f).geometry;
    const boxlock_pose high = {.position = top}, low = {.position = {4, 0, 0}};
#define TOP "[0.125,9<,0.25>]"
#define BOTTOM "[0.25,-2<,0.125>]"
#define BOX(at) "{'geometry':{'box':{'half_extents':[0.25,0.5<,0.75>]}},'position':" at "}"
#define CAST(name, fields, ...)                                                                    \
    BOTH(boxlock_##name(typed, __VA_ARGS__, NULL, &h), "{'" #name "':{" fields "}}");              \
    from("\"entity\""), hit(h);                                                                    \
    EACH(boxlock_hit, boxlock_##name##_all(typed, __VA_ARGS__, NULL, INTO),                        \
         "{'" #name "_all':{" fields "}}", "hits", hit(*item))
#define OVERLAP(name, fields, ...)                                                                 \
    EACH(boxlock_shape_ref, boxlock_##name(typed, __VA_ARGS__, NULL, INTO),                        \
         "{'" #name "':{" fields "}}", "hits", side(*item))
    boxlock_hit h;
    CAST(raycast, "'origin':" TOP ",'end':" BOTTOM, top, bottom);
    CAST(sweep, "'start':" TOP ",'end':" BOTTOM ",'radius':0.25", top, bottom, 0.25f);
    CAST(cast_shape, "'shape':" BOX(TOP) ",'translation':[0,-9<,0>]", &box, &high, down);
    // The ball is met between 0.5 and 0.75 of the way, and the floor later.
    BOTH(boxlock_sweep_partway(typed, top, bottom, 0.25f, 0.75f, NULL, &h),
         "{'sweep':{'start':" TOP ",'end':" BOTTOM ",'radius':0.25,'max_fraction':0.75}}");
    from("\"entity\""), hit(h);
    const uint32_t before = found;
    EACH(boxlock_hit, boxlock_sweep_all_partway(typed, top, bottom, 0.25f, 0.75f, NULL, INTO),
         "{'sweep_all':{'start':" TOP ",'end':" BOTTOM ",'radius':0.25,'max_fraction':0.75}}",
         "hits", hit(*item));
    CHECK(found == before + 1);
    OK(typed, boxlock_sweep_partway(typed, top, bottom, 0.25f, 0.5f, NULL, &h));
    CHECK(!h.hit);
    GIVES(typed, boxlock_sweep_partway(typed, top, bottom, 1, NAN, NULL, &h), BOXLOCK_INVALID,
          "max_fraction");
    OVERLAP(overlap_aabb, "'min':" TOP ",'max':" BOTTOM, top, bottom);
    OVERLAP(overlap_point, "'point':[4,0.5<,0>]", V(4, 0.5f, 0));
    OVERLAP(overlap_shape, "'shape':" BOX("[4,0<,0>]"), &box, &low);
    EACH(boxlock_capsule_hit, boxlock_overlap_capsule(typed, top, bottom, 0.25f, NULL, INTO),
         "{'overlap_capsule':{'start':" TOP ",'end':" BOTTOM ",'radius':0.25}}", "hits",
         (number(item->entity), number(item->shape_index), number(item->distance)));

    boxlock_query_options options = boxlock_default_query_options();
    options.flags = BOXLOCK_QUERY_AT_TICK, options.tick = 3;
    BOTH(boxlock_raycast(typed, top, bottom, &options, &h),
         "{'at':{'tick':3,'query':{'raycast':{'origin':" TOP ",'end':" BOTTOM "}}}}");
    from("\"entity\""), hit(h);
    CHECK(h.entity == 2 && h.point.y > 3.4f);
    options.exclude = (const uint64_t[]){2}, options.exclude_count = 1;
    options.flags = BOXLOCK_QUERY_SENSORS, options.mask_bits = 1, options.category_bits = 2;
    GIVES(typed, boxlock_raycast(typed, top, bottom, &options, &h), BOXLOCK_INVALID, "AT_TICK");
    options.tick = 0;
    OK(typed, boxlock_raycast(typed, top, bottom, &options, &h));
    CHECK(h.entity == 3);
    options.mask_bits = 2;
    OK(typed, boxlock_raycast(typed, top, bottom, &options, &h));
    CHECK(!memcmp(&h, &(boxlock_hit){0}, sizeof h));
}

static void pairs(void) {
    const boxlock_geometry ball = {.kind = BOXLOCK_GEOMETRY_BALL, .radius = 0.5f};
    const boxlock_pose far = {.position = {-5, 0, 0}}, touching = {.position = {1, 0, 0}};
    uint32_t overlap;
    OK(NULL, boxlock_pair_overlap(dimension, &ball, NULL, &ball, &touching, &overlap));
    CHECK(overlap == 1);
    OK(NULL, boxlock_pair_overlap(dimension, &ball, &far, &ball, NULL, &overlap));
    CHECK(overlap == 0);
    boxlock_separation gap;
    OK(NULL, boxlock_pair_distance(dimension, &ball, &far, &ball, NULL, &gap));
    CHECK(gap.distance == 4 && gap.point_a.x == -4.5f && gap.point_b.x == -0.5f);
    boxlock_hit h;
    OK(NULL, boxlock_pair_cast(dimension, &ball, &far, V(10, 0, 0), &ball, NULL, &h));
    CHECK(h.hit == 1 && h.normal.x == -1), NEAR(h.fraction, 0.4005);
}

static void history(void) {
    uint64_t first, last, recorded, tick, now = digest_of(typed);
    boxlock_snapshot* saved;
    OK(typed, boxlock_save(typed, &saved));
    OK(typed, boxlock_get_history(typed, &first, &last));
    OK(typed, boxlock_get_digest_at(typed, 40, &recorded));
    OK(typed, boxlock_seek(typed, 40));
    OK(typed, boxlock_get_tick(typed, &tick));
    CHECK(first == 0 && last == 90 && tick == 40 && digest_of(typed) == recorded);
    step(typed, 50);
    CHECK(digest_of(typed) == now);

    boxlock_session* other = open_session(boxlock_default_config(dimension));
    boxlock_snapshot* past;
    OK(typed, boxlock_save_at(typed, 40, &past));
    OK(other, boxlock_restore(other, past));
    CHECK(digest_of(other) == recorded && digest_of(typed) == now);
    boxlock_snapshot_destroy(past);
    GIVES(typed, boxlock_save_at(typed, 91, &past), BOXLOCK_OUT_OF_HISTORY, "ticks 0 to 90");
    CHECK(past == NULL);

    OK(other, boxlock_restore(other, saved));
    step(other, 10);
    OK(other, boxlock_save_into(other, saved));
    boxlock_destroy(other);
    BOTH(boxlock_restore(typed, saved), "{'step':{'ticks':10}}");
    boxlock_snapshot_destroy(saved);
}

/// A field of strength 10 at half its radius gives 5 m/s², over one step of four parts.
static void planar_world(void) {
    boxlock_config config = boxlock_planar_config();
    config.tick_rate = 1;
    boxlock_session* world = open_session(config);
    boxlock_body ship =
        boxlock_planar_body(BOXLOCK_KIND_DYNAMIC, (boxlock_vec2){2, 3}, (boxlock_vec2){3, 4});
    boxlock_shape hull = boxlock_ball(0.5f);
    OK(world, boxlock_spawn(world, 1, &ship, &hull, 1));
    boxlock_field field = {boxlock_planar_lift((boxlock_vec2){2, 13}), 10, 20};
    OK(world, boxlock_set_field(world, 1, &field));
    OK(world, boxlock_apply_force(world, 1, V(0, 9, 0), NULL));
    step(world, 1);
    boxlock_planar_state flat;
    boxlock_body_state body;
    uint32_t count;
    OK(world, boxlock_copy_planar_bodies(world, &flat, 1, &count));
    OK(world, boxlock_get_body(world, 1, &body));
    NEAR(flat.position.x, 2), NEAR(flat.position.y, 6.125), NEAR(flat.velocity.y, 5);
    NEAR(flat.heading.x, 0.6), NEAR(flat.heading.y, 0.8), CHECK(body.position.y == 0);
    NEAR(boxlock_angle_2d(boxlock_rotation_2d(2)), 2);
    boxlock_destroy(world);
}

int main(void) {
    for (dimension = 2; dimension <= 3; dimension++) {
        typed = open_scene(), scripted = open_scene(), kinds_seen = found = 0;
        for (int i = 1; i <= 90; i++) {
            tick();
            if (i == 28) {
                states(), queries();
            }
        }
        CHECK(kinds_seen == 0x7e && found >= 25);
        pairs(), history(), close_twins();
    }
    planar_world();
}
