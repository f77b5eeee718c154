// Which parts of a world have changed since it was last saved or loaded.
//
// The engine keeps its state in arrays, here called lists, and each list is cut into pages of a few
// records. A page is marked when one of its records may have changed:
//
// - What is awake changes in every step, so it is marked only when the world is saved or loaded,
//   and when it stops being awake.
// - What the engine does to anything else goes through the functions in hooks.c.
// - An edit marks what it is about to change, with the functions below.
//
// A mark too many costs time. One too few is a wrong restore, which audit.c is there to find.

#pragma once

#include "engine.h"

enum {
    // Those that have a pool of ids, in the order of their FREE_IDS.
    BODIES,
    SHAPES,
    CONTACTS,
    JOINTS,
    ISLANDS,
    SETS,
    // For 64 bodies at a time, the colours of the constraint graph that they are in.
    COLORS,
    // Those from which the engine removes a record by moving the last one into its place.
    SENSORS,
    STATIC_BODIES,
    DISABLED_BODIES,
    STATIC_JOINTS,
    DISABLED_JOINTS,
    DISABLED_CONTACTS,
    // One for each tree, and one for each pool.
    NODES,
    FREE_IDS = NODES + B(_bodyTypeCount),
    LIST_COUNT = FREE_IDS + SETS + 1,
};

// How lately a page has changed.
enum { CLEAN, STALE, TOUCHED, AWAKE };

typedef struct Marks {
    bl_bytes levels;     // by page
    B(Array)(int) pages; // those that are not clean
    int length;          // of the list, when it was last looked at
} Marks;

// Each list has marks of its own because the engine's tasks, which run side by side, each change
// other lists.
struct bl_changes {
    bool tracking; // off until the first save or load
    Marks lists[LIST_COUNT];
};

// An array of the engine's, whatever it holds. A tree has no `capacity` apart from its `count`.
typedef struct Array {
    void** data;
    int *count, *capacity;
    size_t stride;
} Array;

#define ARRAY(array)                                                                               \
    ((Array){(void**)&(array).data, &(array).count, &(array).capacity, sizeof *(array).data})

// A set's contacts are whole records in Box2D, and indices in Box3D.
#if BL_DIMENSION == 2
#define CONTACTS_OF(set) (set)->contactSims
#define CONTACT_ID(item) (item).contactId
#else
#define CONTACTS_OF(set) (set)->contactIndices
#define CONTACT_ID(item) (item)
#endif

static inline B(SolverSet) * set_at(const bl_world* world, int index) {
    return world->native->solverSets.data + index;
}

// A page holds 1 << this many records. An island or a set can be large, so each has its own.
static inline int page_shift(int list) {
    return list == ISLANDS || list == SETS || list == COLORS ? 0
           : list == SHAPES                                  ? 1
           : list >= FREE_IDS                                ? 6
                                                             : 2;
}

static inline void mark_page(Marks* marks, int page, uint8_t level) {
    if ((size_t)page >= marks->levels.size) {
        size_t more = (size_t)page + 1 - marks->levels.size;
        memset(bytes_add(&marks->levels, more), CLEAN, more);
    }
    uint8_t* now = marks->levels.data + page;
    if (*now == CLEAN) {
        B(Array_Push)(marks->pages, page);
    }
    *now = *now < level ? level : *now;
}

// `index` may be NONE.
static inline void mark(const bl_world* world, int list, int index, uint8_t level) {
    if (world->changes->tracking && index != NONE) {
        mark_page(world->changes->lists + list, index >> page_shift(list), level);
    }
}

static inline void touch(const bl_world* world, int list, int index) {
    mark(world, list, index, TOUCHED);
}

B(IdPool) * bl_pool_of(const bl_world* world, int list);
// Not for COLORS.
Array bl_array_of(const bl_world* world, int list);
int bl_length_of(const bl_world* world, int list);
void bl_touch_range(const bl_world* world, int list, int start, int end);

// Each of these marks a thing wherever the engine now keeps it, and its neighbours in any chain.
void bl_touch_body(const bl_world* world, int body);
void bl_touch_shape(const bl_world* world, int shape);
void bl_touch_contact(const bl_world* world, int contact);
void bl_touch_joint(const bl_world* world, int joint);
void bl_touch_sleeping_set(const bl_world* world, int set);
// All that a step changes of a body.
void bl_mark_mover(const bl_world* world, int body, uint8_t level);
// The nodes that a partial rebuild takes apart, and their children.
void bl_mark_enlarged(const bl_world* world, int tree, uint8_t level);

// Must follow each call that adds to or removes from one of SENSORS to DISABLED_CONTACTS.
void bl_note_lengths(const bl_world* world);
// Brings the marks up to date for a save or a load.
void bl_mark_awake(const bl_world* world);

void bl_changes_destroy(bl_changes* changes);

// pages.c. What it adds is zeros.
void bl_array_resize(Array array, int length);

// hooks.c
void bl_hooks_find_worlds(B(World) * any);
void bl_tree_rebuild_all(B(DynamicTree) * tree);
