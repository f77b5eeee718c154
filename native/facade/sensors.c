// Which sensors a step must update. The engine would search around every one of them.
//
// A sensor's overlaps change only if it, or a shape that it overlaps before or after, has moved or
// been edited. So a step updates the sensors that are near where such a shape was or now is, and
// those that had a visitor awake. The engine's own task does each update.

#include "state/changes.h"

#include "parallel_for.h"

// Searching around a shape costs about as much as updating a sensor.
static bool are_too_many(const bl_world* world, size_t searches) {
    return searches > (size_t)world->native->sensors.count / 2;
}

static void make_due(bl_world* world, int shape) {
    memcpy(bytes_add(&world->sensors.due, sizeof shape), &shape, sizeof shape);
}

void bl_sensors_stir(bl_world* world, int shape, B(AABB) box) {
    bl_sensors* sensors = &world->sensors;
    if (sensors->all_due || world->native->sensors.count == 0) {
        return;
    }
    make_due(world, shape);
    memcpy(bytes_add(&sensors->stirred, sizeof box), &box, sizeof box);
    if (are_too_many(world, sensors->stirred.size / sizeof box)) {
        bl_sensors_stir_all(world);
    }
}

void bl_sensors_stir_all(bl_world* world) {
    world->sensors.all_due = true;
    world->sensors.due.size = world->sensors.stirred.size = 0;
}

void bl_sensors_forget(bl_world* world, const B(Shape) * shape) {
    if (shape->sensorIndex != NONE) {
        world->sensors.overlaps -= world->native->sensors.data[shape->sensorIndex].overlaps2.count;
    }
}

typedef struct Update {
    bl_world* world;
    B(ParallelForCallback) * task;
    const int* chosen; // null for all
    int count;
} Update;

// The shape may be no sensor, or gone.
static void choose(bl_world* world, int index) {
    const B(Shape)* shape = shape_at(world, index);
    bl_sensors* sensors = &world->sensors;
    int sensor = shape->id == index ? shape->sensorIndex : NONE;
    if (sensor != NONE && !B(GetBit)(&sensors->is_chosen, (uint32_t)sensor)) {
        B(SetBitGrow)(&sensors->is_chosen, (uint32_t)sensor);
        B(Array_Push)(sensors->chosen, sensor);
    }
}

static bool choose_found(int proxy, uint64_t shape, void* world) {
    (void)proxy;
    choose(world, (int)shape);
    return true;
}

static void choose_around(bl_world* world, B(AABB) box) {
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        QUERY_TREE(world->native->broadPhase.trees + kind, box, UINT64_MAX, choose_found, world);
    }
}

static const B(Body) * moved_body(const bl_world* world, int index) {
    return body_at(world, world->native->bodyMoveEvents.data[index].bodyId.index1 - 1);
}

// Gives up if updating them all is cheaper.
static bool choose_sensors(bl_world* world) {
    const B(World)* native = world->native;
    bl_sensors* sensors = &world->sensors;
    int moved = native->bodyMoveEvents.count;
    size_t searches = sensors->stirred.size / sizeof(B(AABB));
    for (int i = 0; i < moved && !are_too_many(world, searches); ++i) {
        searches += (size_t)moved_body(world, i)->shapeCount;
    }
    if (sensors->all_due || are_too_many(world, searches)) {
        return false;
    }

    sensors->chosen.count = 0;
    FOR_EACH_ITEM(int, shape, sensors->due) {
        choose(world, *shape);
    }
    FOR_EACH_ITEM(B(AABB), box, sensors->stirred) {
        choose_around(world, *box);
    }
    for (int i = 0; i < moved; ++i) {
        FOR_EACH_SHAPE(shape, world, moved_body(world, i)) {
            choose_around(world, shape->fatAABB);
        }
    }
    // What a fast body has flown through. If nothing moved, these are left from an earlier step.
    for (int worker = 0; moved > 0 && worker < native->workerCount; ++worker) {
        const B(TaskContext)* context = native->taskContexts.data + worker;
        for (int i = 0; i < context->sensorHits.count; ++i) {
            choose(world, context->sensorHits.data[i].sensorId);
        }
    }
    for (int i = 0; i < sensors->chosen.count; ++i) {
        B(ClearBit)(&sensors->is_chosen, (uint32_t)sensors->chosen.data[i]);
    }
    return true;
}

static int sensor_at(const Update* update, int place) {
    return update->chosen != NULL ? update->chosen[place] : place;
}

static void update_some(int start, int end, int worker, void* context) {
    const Update* update = context;
    for (int i = start; i < end; ++i) {
        int sensor = sensor_at(update, i);
        update->task(sensor, sensor + 1, worker, update->world->native);
    }
}

static void note_update(bl_world* world, int index) {
    const B(World)* native = world->native;
    const B(Sensor)* sensor = native->sensors.data + index;
    world->sensors.overlaps += sensor->overlaps2.count - sensor->overlaps1.count;
    if (sensor->overlaps1.count + sensor->overlaps2.count > 0) {
        touch(world, SENSORS, index);
    }
    // No search finds a shape that is of no category.
    bool is_due = shape_at(world, sensor->shapeId)->filter.categoryBits == 0;
    for (int i = 0; i < sensor->overlaps2.count && !is_due; ++i) {
        const B(Shape)* visitor = shape_at(world, sensor->overlaps2.data[i].shapeId);
        is_due = body_at(world, visitor->bodyId)->setIndex == B(_awakeSet);
    }
    if (is_due) {
        make_due(world, sensor->shapeId);
    }
}

#if BL_DIMENSION == 2
#define NAMED(...)
#else
#define NAMED(...) , __VA_ARGS__
#endif

// The build sends the engine's loop over its sensors here.
void bl_sensors_for(B(World) * native, B(ParallelForCallback) * task, int count, int grain,
                    void* context NAMED(const char* name)) {
    bl_world* world = native->userData;
    if (world == NULL) {
        B(ParallelFor)(native, task, count, grain, context NAMED(name));
        return;
    }
    bl_sensors* sensors = &world->sensors;
    Update update = {world, task, NULL, count};
    if (choose_sensors(world)) {
        update.chosen = sensors->chosen.data, update.count = sensors->chosen.count;
    }
    B(ParallelFor)(native, update_some, update.count, grain, &update NAMED(name));

    sensors->all_due = false;
    sensors->due.size = sensors->stirred.size = 0;
    for (int i = 0; i < update.count; ++i) {
        note_update(world, sensor_at(&update, i));
    }
}

void bl_sensors_create(bl_sensors* sensors) {
    *sensors = (bl_sensors){.is_chosen = B(CreateBitSet)(64)};
}

void bl_sensors_destroy(bl_sensors* sensors) {
    bl_bytes_free(&sensors->due);
    bl_bytes_free(&sensors->stirred);
    B(DestroyBitSet)(&sensors->is_chosen);
    B(Array_Destroy)(sensors->chosen);
}
