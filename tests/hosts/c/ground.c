// Ground support, against arithmetic and central differences.

#include "check.h"

#define REFUSED(call, words) GIVES(NULL, call, BOXLOCK_INVALID, words)
#define INTO contacts, LENGTH(contacts), &count

static const boxlock_ground ground = {.up = {0, 2, 0}, .height = 1, .margin = 0.125};
static boxlock_ground_contact contacts[BOXLOCK_MAX_GROUND_CONTACTS];
static uint32_t count;

static void is_at(boxlock_dvec3 found, double x, double y, double z) {
    NEAR(found.x, x), NEAR(found.y, y), NEAR(found.z, z);
}

static void solids(void) {
    const boxlock_dpose pose = {.position = {5, 1.5, 0}};
    const boxlock_dvec3 vertices[] = {{0, 1, 0}, {2, -0.4375, 3}};
    const boxlock_collider colliders[] = {
        {.kind = BOXLOCK_SOLID_MESH, .vertices = vertices, .vertex_count = 2},
        {.kind = BOXLOCK_SOLID_CAPSULE, .radius = 0.625, .length = 4},
        {.kind = BOXLOCK_SOLID_SPHERE, .radius = 0.5, .pose.position = {1, -0.25, 0}},
        {.kind = BOXLOCK_SOLID_BOX, .half_extents = {1, 2, 3}}};
    OK(NULL, boxlock_ground_contacts(&ground, &pose, colliders, 3, INTO));
    CHECK(count == 4 && contacts[0].collider == 2 && contacts[0].depth == 0.25);
    CHECK(contacts[0].support == BOXLOCK_SUPPORT_WORLD_OFFSET);
    is_at(contacts[0].support_point, 6, 0.75, 0), is_at(contacts[0].point, 6, 0.875, 0);
    is_at(contacts[0].material_point, 1, -0.25, 0), is_at(contacts[0].offset, 0, -0.5, 0);
    is_at(contacts[0].normal, 0, 1, 0), is_at(contacts[1].support_point, 5, 0.875, 2);
    CHECK(contacts[3].support == BOXLOCK_SUPPORT_MATERIAL && contacts[3].depth == -0.0625);

    // A quarter turn about z takes the vertex (2, -0.4375, 3) to (0.4375, 2, 3).
    boxlock_support support;
    const boxlock_dpose turned = {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    OK(NULL, boxlock_ground_follow(&contacts[3], &turned, &support));
    is_at(support.point, 0.4375, 2, 3), is_at(support.about_x, 0, -3, 2);
    is_at(support.about_y, 3, 0, -0.4375), is_at(support.about_z, -2, 0.4375, 0);

    OK(NULL, boxlock_ground_contacts(&ground, NULL, colliders + 3, 1, INTO));
    CHECK(count == 4), is_at(contacts[0].support_point, -1, -2, -3);
}

/// Turned about the world's x.
static boxlock_dpose tilted(double angle) {
    const double s = sin(angle), c = cos(angle);
    return (boxlock_dpose){{0, 1, 0}, {1, 0, 0}, {0, c, s}, {0, -s, c}};
}

static void rim(void) {
    const boxlock_collider wheel = {.kind = BOXLOCK_SOLID_CYLINDER, .radius = 0.5, .length = 0.25};
    const boxlock_dpose pose = tilted(0.5), before = tilted(0.5 - 1e-4), after = tilted(0.5 + 1e-4);
    OK(NULL, boxlock_ground_contacts(&ground, &pose, &wheel, 1, INTO));
    CHECK(contacts[0].support == BOXLOCK_SUPPORT_CYLINDER_RIM && contacts[0].radius == 0.5);
    CHECK(contacts[0].quarter_turns == 0 && contacts[2].quarter_turns == 1);
    NEAR(contacts[0].depth, 0.5 * cos(0.5) + 0.125 * sin(0.5));
    is_at(contacts[0].axis, 0, -sin(0.5), cos(0.5));

    boxlock_support at, a, b;
    OK(NULL, boxlock_ground_follow(contacts, &pose, &at));
    OK(NULL, boxlock_ground_follow(contacts, &before, &a));
    OK(NULL, boxlock_ground_follow(contacts, &after, &b));
    is_at(at.about_x, 0, (b.point.y - a.point.y) / 2e-4, (b.point.z - a.point.z) / 2e-4);
    // Spin about its own axis does not move the lowest point.
    NEAR(at.about_y.x * -sin(0.5) + at.about_z.x * cos(0.5), 0);

    contacts[0].radius = NAN;
    REFUSED(boxlock_ground_follow(contacts, &pose, &at), "not finite");
    contacts[0].quarter_turns = 4;
    REFUSED(boxlock_ground_follow(contacts, &pose, &at), "quarter_turns 4");
}

static void of_a_session(void) {
    boxlock_session* world = open_session(boxlock_default_config(3));
    boxlock_body body = boxlock_default_body(BOXLOCK_KIND_DYNAMIC);
    body.position = V(2, 1.5f, 0), body.rotation = boxlock_rotation_3d(V(1, 0, 0), acosf(0));
    boxlock_shape shapes[] = {boxlock_ball(0.125f), boxlock_default_shape()};
    shapes[1].geometry =
        (boxlock_geometry){.kind = BOXLOCK_GEOMETRY_CYLINDER, .radius = 0.5f, .half_height = 1};
    OK(world, boxlock_spawn(world, 1, &body, shapes, 2));
    OK(world, boxlock_copy_ground_contacts(world, 1, &ground, 0, INTO));
    CHECK(count == 4 && contacts[0].support == BOXLOCK_SUPPORT_MATERIAL);
    OK(world,
       boxlock_copy_ground_contacts(world, 1, &ground, BOXLOCK_GROUND_ROUND_CYLINDERS, INTO));
    CHECK(count == 2 && contacts[0].support == BOXLOCK_SUPPORT_CYLINDER_RIM &&
          contacts[0].collider == 1);

    boxlock_support support;
    const boxlock_dpose pose = boxlock_dpose_of(body.position, body.rotation);
    OK(NULL, boxlock_ground_follow(contacts, &pose, &support));
    is_at(support.point, 2, 1, contacts[0].support_point.z), NEAR(fabs(support.point.z), 1);
    GIVES(world, boxlock_copy_ground_contacts(world, 2, &ground, 0, INTO), BOXLOCK_UNKNOWN_ENTITY,
          "entity 2");
    boxlock_destroy(world);

    world = open_session(boxlock_default_config(2));
    GIVES(world, boxlock_copy_ground_contacts(world, 1, &ground, 0, INTO), BOXLOCK_INVALID, "2D");
    boxlock_destroy(world);
}

static void refusals(void) {
    boxlock_collider collider = {0};
    REFUSED(boxlock_ground_contacts(&(boxlock_ground){0}, NULL, NULL, 0, INTO), "ground: up is");
    REFUSED(boxlock_ground_contacts(&ground, NULL, &collider, 1, INTO), "colliders[0].kind is 0");
    collider.kind = BOXLOCK_SOLID_SPHERE, collider.radius = -1;
    REFUSED(boxlock_ground_contacts(&ground, NULL, &collider, 1, INTO), "collider 0: radius is -1");
    REFUSED(boxlock_ground_contacts(&ground, &(boxlock_dpose){.x_axis.x = 2}, NULL, 0, INTO),
            "orthonormal");
    collider.kind = BOXLOCK_SOLID_MESH, collider.vertex_count = 1;
    GIVES(NULL, boxlock_ground_contacts(&ground, NULL, &collider, 1, INTO), BOXLOCK_NULL_POINTER,
          "colliders[0].vertices is NULL");
}

int main(void) {
    solids(), rim(), of_a_session(), refusals();
}
