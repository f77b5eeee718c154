// The life of a world, and what acts on all of it.

#include "inertia.h"
#include "state/changes.h"

static void fit(bl_bytes* bytes, size_t size) {
    if (size > bytes->size) {
        size_t more = size - bytes->size;
        memset(bytes_add(bytes, more), 0, more);
    }
    bytes->size = size;
}

// Gives the arrays beside the engine's own an item for each of its slots.
void bl_fit_tags(bl_world* world) {
    fit(&world->entities, (size_t)world->native->bodies.count * sizeof(uint64_t));
    fit(&world->hashes, world->entities.size);
    fit(&world->tags, (size_t)world->native->shapes.count * sizeof(bl_tag));
}

// The default writes to standard output, which belongs to the host.
static void discard_log(const char* message) {
    (void)message;
}

// Box3D's scratch space for one contact. What does not fit is allocated anew for each contact and
// held for the whole step: 2 GB for 10,000 bodies that land on a fine mesh. This fits the largest
// mesh contact, and costs no memory until it is used.
static void reserve_scratch(B(World) * native) {
#if BL_DIMENSION == 3
    for (int i = 0; i < native->taskContexts.count; ++i) {
        b3DestroyArena(&native->taskContexts.data[i].arena);
        native->taskContexts.data[i].arena = b3CreateArena(640 * 1024);
    }
#else
    (void)native;
#endif
}

#if BL_DIMENSION == 2
static void* start_task(bl_task* task, void* argument, void* crew) {
#else
static void* start_task(bl_task* task, void* argument, void* crew, const char* name) {
    (void)name;
#endif
    return ((bl_crew*)crew)->start(task, argument, ((bl_crew*)crew)->context);
}

static void finish_task(void* started, void* crew) {
    ((bl_crew*)crew)->finish(started, ((bl_crew*)crew)->context);
}

bl_world* bl_world_create(const bl_world_def* def) {
    // Set once, since a world that is being stepped may be reading it.
    static bool log_is_set;
    if (!log_is_set) {
        B(SetLogFcn)(discard_log);
        log_is_set = true;
    }

    bl_world* world = bl_reserve_worlds() ? calloc(1, sizeof *world) : NULL;
    if (world == NULL || (world->changes = calloc(1, sizeof *world->changes)) == NULL) {
        free(world);
        return NULL;
    }
    B(WorldDef) native = B(DefaultWorldDef)();
    native.gravity = vec_in(def->gravity);
    native.hitEventThreshold = def->hit_speed;
    native.restitutionThreshold = def->restitution_speed;
    native.maximumLinearSpeed = def->max_speed;
    native.contactHertz = def->contact_hertz;
    native.contactDampingRatio = def->contact_damping_ratio;
    native.contactSpeed = def->contact_speed;
    native.enableSleep = def->sleep;
    native.enableContinuous = def->continuous;
    native.workerCount = def->workers;
    if (def->workers > 1) {
        world->crew = def->crew;
        native.enqueueTask = start_task;
        native.finishTask = finish_task;
        native.userTaskContext = &world->crew;
    }
    native.userData = world;
    world->id = B(CreateWorld)(&native);
    if (world->id.index1 == 0) {
        bl_changes_destroy(world->changes);
        free(world);
        return NULL;
    }
    world->native = B(GetWorldFromId)(world->id);
    world->max_pairs = def->max_pairs;
    world->corrections = def->corrections;
    bl_hooks_find_worlds(world->native);
    bl_sensors_create(&world->sensors);
    reserve_scratch(world->native);
    B(World_EnableWarmStarting)(world->id, def->warm_starting);
    B(World_SetPreSolveCallback)(world->id, bl_pre_solve, world);
    B(World_SetCustomFilterCallback)(world->id, bl_may_meet, world);
    return world;
}

void bl_world_destroy(bl_world* world) {
    world->changes->tracking = false;
    B(DestroyWorld)(world->id);
    bl_changes_destroy(world->changes);
    bl_sensors_destroy(&world->sensors);
    bl_bytes_free(&world->entities);
    bl_bytes_free(&world->hashes);
    bl_bytes_free(&world->tags);
    bl_bytes_free(&world->apart);
    bl_bytes_free(&world->loaded);
    free(world);
}

void bl_world_set_gravity(bl_world* world, const float* gravity) {
    B(World_SetGravity)(world->id, vec_in(gravity));
    for (int set = B(_firstSleepingSet); set < world->native->solverSets.count; ++set) {
        if (world->native->solverSets.data[set].setIndex != NONE) {
            B(WakeSolverSet)(world->native, set);
        }
    }
}

void bl_world_explode(bl_world* world, const bl_explosion* explosion) {
    // The last field is an impulse per length in 2D, and per area in 3D.
    B(ExplosionDef)
    def = {explosion->mask_bits, vec_in(explosion->center), explosion->radius, explosion->falloff,
           explosion->impulse};
    B(World_Explode)(world->id, &def);
}

int bl_world_sleeping_groups(const bl_world* world) {
    return B(GetIdCount)(&world->native->solverSetIdPool) - B(_firstSleepingSet);
}

void bl_world_step(bl_world* world, float seconds, int sub_steps) {
    world->placed = 0;
    B(World_Step)(world->id, seconds, sub_steps);
    world->steps += 1;
    bl_end_apart(world);
    bl_lock_inertia_of_moved(world);
    bl_keep_trees_shallow(world);
}

uint64_t* bl_world_hashes(const bl_world* world, int* count) {
    *count = world->native->bodies.count;
    return (uint64_t*)(void*)world->hashes.data;
}
