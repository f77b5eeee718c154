// Each command as the calls that a user of upstream would make, and no more.

#pragma once

#include "joints.h"
#include "shapes.h"

static B(BodyType) body_type(Json body) {
    char initial = at(body, "kind")[1];
    return initial == 's' ? B(_staticBody) : initial == 'k' ? B(_kinematicBody) : B(_dynamicBody);
}

static B(MotionLocks) locks(Json body) {
    Json all = at(body, "locks");
    return (B(MotionLocks)) {
        flag(all, "linear_x"), flag(all, "linear_y"),
#if DIMENSION == 3
            flag(all, "linear_z"), flag(all, "angular_x"), flag(all, "angular_y"),
#endif
            flag(all, "angular_z"),
    };
}

static B(MassData) mass(Json given) {
    B(MassData) data = {.mass = number(given, "mass"), .center = vector(given, "center")};
#if DIMENSION == 2
    data.rotationalInertia = number(given, "inertia");
#else
    float inertia[9], *to = inertia;
    EACH(column, at(given, "inertia")) {
        EACH(value, column) {
            *to++ = to_float(value);
        }
    }
    memcpy(&data.inertia, inertia, sizeof inertia);
#endif
    return data;
}

static void spawn(World* world, Json body) {
    B(BodyDef) def = B(DefaultBodyDef)();
    def.type = body_type(body);
    def.position = vector(body, "position");
    def.rotation = rotation(body);
    def.linearVelocity = vector(body, "linear_velocity");
    def.angularVelocity = angular(body, "angular_velocity");
    def.linearDamping = number(body, "linear_damping");
    def.angularDamping = number(body, "angular_damping");
    def.gravityScale = number(body, "gravity_scale");
    def.sleepThreshold = number(body, "sleep_speed");
    def.motionLocks = locks(body);
    def.enableSleep = flag(body, "can_sleep");
    def.isAwake = flag(body, "awake");
    def.isBullet = flag(body, "bullet");
    def.isEnabled = flag(body, "enabled");
    def.allowFastRotation = flag(body, "fast_rotation");

    uint64_t entity = integer(body, "entity");
    Body* made = ITEM(world->bodies, entity);
    *made = (Body){B(CreateBody)(world->id, &def), 0};
    EACH(shape, at(body, "shapes")) {
        create_shape(world, entity, made->next_shape_index++, shape);
    }
    B(Body_ApplyMassFromShapes)(made->id);
    if (has(body, "mass"))
        B(Body_SetMassData)(made->id, mass(at(body, "mass")));
    // A spawn's velocity is that of the centre of mass, which the shapes have just moved.
    B(Body_SetLinearVelocity)(made->id, def.linearVelocity);
    B(Body_SetAngularVelocity)(made->id, def.angularVelocity);
}

static void configure(B(BodyId) id, Json change) {
    if (has(change, "kind"))
        B(Body_SetType)(id, body_type(change));
    if (has(change, "bullet"))
        B(Body_SetBullet)(id, flag(change, "bullet"));
    if (has(change, "gravity_scale"))
        B(Body_SetGravityScale)(id, number(change, "gravity_scale"));
    if (has(change, "linear_damping"))
        B(Body_SetLinearDamping)(id, number(change, "linear_damping"));
    if (has(change, "angular_damping"))
        B(Body_SetAngularDamping)(id, number(change, "angular_damping"));
    if (has(change, "can_sleep"))
        B(Body_EnableSleep)(id, flag(change, "can_sleep"));
    if (has(change, "sleep_speed"))
        B(Body_SetSleepThreshold)(id, number(change, "sleep_speed"));
    if (has(change, "locks"))
        B(Body_SetMotionLocks)(id, locks(change));
    if (has(change, "enabled"))
        (flag(change, "enabled") ? B(Body_Enable) : B(Body_Disable))(id);
    if (has(change, "awake"))
        B(Body_SetAwake)(id, flag(change, "awake"));
}

// A body's pose, with whichever parts a command gives.
static B(Transform) new_pose(B(BodyId) id, Json command) {
    return (B(Transform)){has(command, "position") ? vector(command, "position")
                                                   : B(Body_GetPosition)(id),
                          has(command, "rotation") ? rotation(command) : B(Body_GetRotation)(id)};
}

static void explode(World* world, Json explosion) {
    B(ExplosionDef) def = B(DefaultExplosionDef)();
    def.position = vector(explosion, "center");
    def.radius = number(explosion, "radius");
    def.falloff = number(explosion, "falloff");
    def.maskBits = integer(explosion, "mask_bits");
    def.BY_DIMENSION(impulsePerLength, impulsePerArea) = number(explosion, "impulse");
    B(World_Explode)(world->id, &def);
}

static void apply(World* world, Json command) {
    Json c = strchr(command, ':') + 1;
#define IS(name) (strncmp(command, "{\"" name "\"", sizeof name + 2) == 0)
    if (IS("spawn")) {
        spawn(world, c);
        return;
    }
    uint64_t entity = integer(c, "entity"), joint = integer(c, "joint");
    B(BodyId) id = has(c, "entity") ? body_at(world, c, "entity") : B(_nullBodyId);
    if (IS("remove")) {
        B(DestroyBody)(id);
    } else if (IS("teleport")) {
        B(Transform) to = new_pose(id, c);
        B(Body_SetTransform)(id, to.p, to.q);
    } else if (IS("set_target")) {
        B(Body_SetTargetTransform)(id, new_pose(id, c), world->time_step, true);
    } else if (IS("set_velocity")) {
        if (has(c, "linear"))
            B(Body_SetLinearVelocity)(id, vector(c, "linear"));
        if (has(c, "angular"))
            B(Body_SetAngularVelocity)(id, angular(c, "angular"));
    } else if (IS("configure")) {
        configure(id, c);
    } else if (IS("set_mass")) {
        B(Body_SetMassData)(id, mass(c));
    } else if (IS("apply_force")) {
        has(c, "point") ? B(Body_ApplyForce)(id, vector(c, "force"), vector(c, "point"), true)
                        : B(Body_ApplyForceToCenter)(id, vector(c, "force"), true);
    } else if (IS("apply_impulse")) {
        has(c, "point")
            ? B(Body_ApplyLinearImpulse)(id, vector(c, "impulse"), vector(c, "point"), true)
            : B(Body_ApplyLinearImpulseToCenter)(id, vector(c, "impulse"), true);
    } else if (IS("apply_torque")) {
        B(Body_ApplyTorque)(id, angular(c, "torque"), true);
    } else if (IS("apply_angular_impulse")) {
        B(Body_ApplyAngularImpulse)(id, angular(c, "impulse"), true);
    } else if (IS("apply_wind")) {
        with_shape(world, c, apply_wind);
    } else if (IS("configure_shape")) {
        with_shape(world, c, configure_shape);
    } else if (IS("add_shape") || IS("remove_shape") || IS("replace_shape") || IS("reset_mass")) {
        uint32_t index = IS("add_shape") ? world->bodies.items[entity].next_shape_index++
                                         : (uint32_t)integer(c, "shape_index");
        if (has(c, "shape_index"))
            with_shape(world, c, destroy_shape);
        if (has(c, "shape"))
            create_shape(world, entity, index, at(c, "shape"));
        B(Body_ApplyMassFromShapes)(id);
    } else if (IS("create_joint")) {
        set_kind(world, ITEM(world->joints, joint), c, false);
    } else if (IS("configure_joint")) {
        configure_joint(world, world->joints.items[joint], c);
    } else if (IS("remove_joint")) {
        B(DestroyJoint)(world->joints.items[joint], true);
    } else if (IS("set_gravity")) {
        B(World_SetGravity)(world->id, vector(c, "gravity"));
    } else if (IS("explode")) {
        explode(world, c);
    } else {
        abort(); // The caller lets no other command through.
    }
#undef IS
}
