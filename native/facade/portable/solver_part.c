// The order of the parts, and the way in for a writer and for a reader.

#include "portable/coder.h"

static void code_world(Coder* coder) {
    bl_world* world = coder->world;
    B(World)* native = world->native;
    // A joint's load is reported with these, which are zero until the first step.
    CODE(coder, native->inv_h, NULL);
    CODE(coder, native->inv_dt, NULL);
    // The check for a crowd treats alike all counts that are past the limit on pairs.
    int most = world->max_pairs + 1;
    int placed = bl_code_number(coder, world->placed < most ? (int)world->placed : most, most);
    if (coder->reading) {
        world->placed = placed;
    }

    void (*const parts[])(Coder*) = {bl_code_pools,
                                     bl_code_islands,
                                     bl_code_bodies,
                                     bl_code_broad_phase,
                                     bl_code_contacts,
                                     bl_code_joints,
                                     bl_code_constraint_orders,
                                     bl_code_sensors};
    FOR_EACH_KNOWN(coder, i, (int)(sizeof parts / sizeof *parts)) {
        parts[i](coder);
    }
}

static int* invert(bl_bytes* room, const int* slots, int count, int slot_count) {
    int* numbers = (int*)(void*)bytes_add(room, (size_t)slot_count * sizeof *numbers);
    for (int i = 0; i < count; ++i) {
        numbers[slots[i]] = i;
    }
    return numbers;
}

const char* bl_portable_write(const bl_world* world, const bl_order* order, const bl_limits* limits,
                              bl_bytes* structure, bl_bytes* mantissas) {
    const B(World)* native = world->native;
    bl_bytes rooms[3] = {{0}};
    int* bodies = invert(rooms, order->bodies, order->body_count, native->bodies.count);
    int* shapes = invert(rooms + 1, order->shapes, order->shape_count, native->shapes.count);
    int* joints = invert(rooms + 2, order->joints, order->joint_count, native->joints.count);
    // Nothing writes through this pointer unless it is reading.
    Coder coder = {.world = (bl_world*)world,
                   .structure = {.out = structure},
                   .mantissas = {.out = mantissas},
                   .bodies = {bodies, order->body_count, 0},
                   .shapes = {shapes, order->shape_count, 0},
                   .joints = {joints, order->joint_count, 0},
                   .body_slots = order->bodies,
                   .shape_slots = order->shapes,
                   .joint_slots = order->joints,
                   .limits = *limits};
    code_world(&coder);
    for (int i = 0; i < 3; ++i) {
        bl_bytes_free(rooms + i);
    }
    return coder.fault;
}

// Shapes that have flown into a heap are found by sampling, which a file could be made to dodge.
static bool hides_a_crowd(bl_world* world) {
    int64_t placed = world->placed, moved = world->native->broadPhase.moveArray.count;
    if (placed >= moved || bl_world_crowded(world)) {
        return false;
    }
    world->placed = moved;
    bool is_crowded = bl_world_crowded(world);
    world->placed = placed;
    return is_crowded;
}

const char* bl_portable_read(bl_world* world, const bl_body_state* states, const uint8_t* enabled,
                             const bl_limits* limits, const bl_bytes* structure,
                             const bl_bytes* mantissas) {
    const B(World)* native = world->native;
    Coder coder = {.world = world,
                   .reading = true,
                   .structure = {NULL, structure->data, structure->data + structure->size},
                   .mantissas = {NULL, mantissas->data, mantissas->data + mantissas->size},
                   .bodies = {.count = native->bodies.count},
                   .shapes = {.count = native->shapes.count},
                   .joints = {.count = native->joints.count},
                   .states = states,
                   .enabled = enabled,
                   .limits = *limits};
    code_world(&coder);
    bool is_all_read =
        coder.structure.at == coder.structure.end && coder.mantissas.at == coder.mantissas.end;
    if (require(&coder, is_all_read, "it goes on past its end")) {
        require(&coder, !hides_a_crowd(world), "its shapes lie in too dense a heap");
    }
    // The shapes count as made in an earlier step than the next.
    world->steps += 1;
    return coder.fault;
}
