// The typed calls for characters mean what their script lines mean, and read what those answer.

#include "twins.h"

enum { GROUND = 1, HERO, STEP, WALL, DECK, CRATE };

static boxlock_shape figure(float height) {
    boxlock_shape shape = boxlock_ball(0.25f);
    shape.geometry.kind = BOXLOCK_GEOMETRY_CAPSULE;
    shape.geometry.a = V(0, 0.25f, 0), shape.geometry.b = V(0, height - 0.25f, 0);
    return shape;
}

static void open_twins(void) {
    typed = open_session(boxlock_default_config(dimension));
    scripted = open_session(boxlock_default_config(dimension));
    boxlock_shape wall = boxlock_box(0.5f, 5, 5), deck = boxlock_box(1, 0.125f, 1);
    wall.category_bits = 4, deck.one_way = V(0, 1, 0);
    boxlock_session* both[] = {typed, scripted};
    for (uint32_t i = 0; i < LENGTH(both); i++) {
        spawn(both[i], GROUND, BOXLOCK_KIND_STATIC, V(0, -1, 0), boxlock_box(50, 1, 50));
        spawn(both[i], HERO, BOXLOCK_KIND_KINEMATIC, V(0, 0.5f, 0), figure(1.75f));
        spawn(both[i], STEP, BOXLOCK_KIND_KINEMATIC, V(6, 0, 0), boxlock_box(4, 0.25f, 5));
        spawn(both[i], WALL, BOXLOCK_KIND_STATIC, V(5, 0, 0), wall);
        spawn(both[i], DECK, BOXLOCK_KIND_STATIC, V(0, 0.375f, 0), deck);
        spawn(both[i], CRATE, BOXLOCK_KIND_DYNAMIC, V(8, 0.75f, 0), boxlock_box(0.5f, 0.5f, 0.5f));
    }
}

/// Makes a move in both ways, compares all that it came to, and gives the hero's x.
static float walk(boxlock_character_walk it, float x, const char* keys) {
    char line[256];
    snprintf(line, sizeof line, "{'move_character':{'entity':2,'translation':[%g,-0.75<,0>]%s}}", x,
             keys);
    it.motion.translation = V(x, -0.75f, 0);
    boxlock_character_report report, kept;
    BOTH(boxlock_walk_character(typed, HERO, &it, &report), line);
    OK(typed, boxlock_get_character_report(typed, HERO, &kept));
    CHECK(memcmp(&report, &kept, sizeof kept) == 0);

    from("\"translation\"");
    vector(report.state.translation), number(report.state.grounded), side(report.state.ground);
    vector(report.state.ground_normal), vector(report.ground_velocity), vector(report.velocity);
    number(report.crushed);
    boxlock_character_hit hits[8];
    uint32_t count;
    OK(typed, boxlock_copy_character_hits(typed, HERO, hits, LENGTH(hits), &count));
    CHECK(count == report.hit_count && count > 0);
    for (boxlock_character_hit* hit = hits; hit < hits + count; hit++) {
        side(hit->shape), vector(hit->point), vector(hit->normal);
    }
    done();

    step(typed, 1), step(scripted, 1);
    CHECK(digest_of(typed) == digest_of(scripted));
    boxlock_body_state body;
    OK(typed, boxlock_get_body(typed, HERO, &body));
    return body.position.x;
}

static void walking(void) {
    const boxlock_character_walk plain = boxlock_default_character_walk();
    boxlock_character_walk it = plain;
    walk(it, 0, "");
    it.flags = BOXLOCK_WALK_DROP_THROUGH;
    walk(it, 0, ",'drop_through':true");
    CHECK(fabsf(walk(plain, 3, "") - 1.75f) < 0.01f);
    it.flags = BOXLOCK_WALK_KEEP_SPEED, it.step_height = 0.3f;
    CHECK(fabsf(walk(it, 0.5f, ",'keep_speed':true,'step_height':0.3") - 2.25f) < 0.01f);
    CHECK(fabsf(walk(plain, 4, "") - 4.25f) < 0.01f);

    it = plain, it.flags = BOXLOCK_WALK_FILTER, it.category_bits = 1, it.mask_bits = 3;
    CHECK(walk(it, 0.5f, ",'filter':{'category_bits':1,'mask_bits':3}") > 4.7f);
    it = plain, it.exclude = (uint64_t[]){9, WALL}, it.exclude_count = 2;
    CHECK(walk(it, 2, ",'exclude':[9,4]") > 6.7f);

    BOTH(boxlock_set_velocity(typed, STEP, &V(1, 0, 0), NULL),
         "{'set_velocity':{'entity':3,'linear':[1,0<,0>]}}");
    it = plain, it.flags = BOXLOCK_WALK_CARRY | BOXLOCK_WALK_STRENGTH;
    it.mass = 70, it.strength = 20;
    for (int i = 0; i < 5; i++) {
        walk(it, 0.25f, ",'carry':true,'mass':70,'strength':20");
    }
}

static void room(void) {
    uint32_t fits;
    boxlock_geometry thin = figure(1.75f).geometry, wide = thin;
    wide.a = V(-3, 1, 0);
    OK(typed, boxlock_character_fits(typed, HERO, &thin, NULL, &fits));
    CHECK(fits);
    OK(typed, boxlock_character_fits(typed, HERO, &wide, NULL, &fits));
    CHECK(!fits);
    boxlock_query_options options = boxlock_default_query_options();
    options.mask_bits = 3;
    OK(typed, boxlock_character_fits(typed, HERO, &wide, &options, &fits));
    CHECK(fits);
}

static void refusals(void) {
    const boxlock_character_walk plain = boxlock_default_character_walk();
    boxlock_character_walk it = plain;
    boxlock_command batch = {.kind = BOXLOCK_COMMAND_WALK_CHARACTER, .id = HERO, .data = &it};
#define REFUSED(status, words) GIVES(typed, boxlock_apply(typed, &batch, 1, NULL), status, words)
    it.flags = 0x20;
    REFUSED(BOXLOCK_INVALID, "entity 2: flags has 0x20");
    it = plain, it.mass = -1;
    REFUSED(BOXLOCK_INVALID, "mass is -1");
    it = plain, it.strength = 5;
    REFUSED(BOXLOCK_INVALID, "BOXLOCK_WALK_STRENGTH is not");
    it = plain, it.mask_bits = 5;
    REFUSED(BOXLOCK_INVALID, "BOXLOCK_WALK_FILTER is not");
    it = plain, it.exclude_count = 1;
    REFUSED(BOXLOCK_NULL_POINTER, "exclude is NULL");
    it.exclude_count = 17;
    REFUSED(BOXLOCK_LIMIT, "the limit is 16");
}

int main(void) {
    for (dimension = 2; dimension <= 3; dimension++) {
        open_twins();
        walking();
        room();
        refusals();
        close_twins();
    }
}
