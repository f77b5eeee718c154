// An oracle for images, which only tests and the fuzzer link: upstream's own serializer.
//
// It is run on a copy of the world from which all that cannot bear on the future has been wiped.
// A world that has loaded an image must then give the bytes of the one that saved it.

#include "state/changes.h"

#include "world_snapshot.h"

// What the copy has of its own.
typedef struct Scraps {
    bl_bytes blocks; // void*
} Scraps;

static void* duplicate(Scraps* scraps, const void* data, size_t size) {
    void* block = malloc(size + 1);
    memcpy(bytes_add(&scraps->blocks, sizeof block), &block, sizeof block);
    return size > 0 ? memcpy(block, data, size) : block;
}

#define OWN(scraps, array)                                                                         \
    ((array).data = duplicate(scraps, (array).data, (size_t)(array).count * sizeof *(array).data))

#define WIPE_FREE_SLOTS(scraps, array, id)                                                         \
    OWN(scraps, array);                                                                            \
    for (int i = 0; i < (array).count; ++i) {                                                      \
        if ((array).data[i].id != i) {                                                             \
            memset((array).data + i, 0, sizeof *(array).data);                                     \
            (array).data[i].id = NONE;                                                             \
        }                                                                                          \
    }

static void trim(B(BitSet) * set) {
    while (set->blockCount > 0 && set->bits[set->blockCount - 1] == 0) {
        set->blockCount -= 1;
    }
}

static int compare_keys(const void* a, const void* b) {
    uint64_t first = ((const B(SetItem)*)a)->key, second = ((const B(SetItem)*)b)->key;
    return (first > second) - (first < second);
}

// The keys in order, in place of the table's own layout.
static void sort_pairs(Scraps* scraps, B(HashSet) * set) {
    B(SetItem)* items = duplicate(scraps, set->items, set->capacity * sizeof *items);
    memset(items, 0, set->capacity * sizeof *items);
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->capacity; ++i) {
        if (set->items[i].key != 0) {
            items[count++].key = set->items[i].key;
        }
    }
    qsort(items, count, sizeof *items, compare_keys);
    set->items = items, set->capacity = count;
}

static void wipe(Scraps* scraps, B(World) * copy, const B(World) * native) {
    WIPE_FREE_SLOTS(scraps, copy->bodies, id)
    WIPE_FREE_SLOTS(scraps, copy->shapes, id)
    WIPE_FREE_SLOTS(scraps, copy->contacts, contactId)
    WIPE_FREE_SLOTS(scraps, copy->joints, jointId)
    WIPE_FREE_SLOTS(scraps, copy->islands, islandId)
    for (int i = 0; i < copy->bodies.count; ++i) {
        copy->bodies.data[i].bodyMoveIndex = NONE;
    }
    for (int i = 0; i < copy->shapes.count; ++i) {
        copy->shapes.data[i].generation = native->shapes.data[i].generation;
    }
    OWN(scraps, copy->sensors);
    for (int i = 0; i < copy->sensors.count; ++i) {
        copy->sensors.data[i].overlaps1.count = 0;
    }
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        B(DynamicTree)* tree = copy->broadPhase.trees + kind;
        tree->nodes =
            duplicate(scraps, tree->nodes, (size_t)tree->nodeCapacity * sizeof *tree->nodes);
        for (B(TreeNode)* node = tree->nodes; node < tree->nodes + tree->nodeCapacity; ++node) {
            if (node->flags == 0) {
                *node = (B(TreeNode)){.next = node->next};
            }
        }
        trim(copy->broadPhase.movedProxies + kind);
    }
    for (int color = 0; color < B_CONST(OVERFLOW_INDEX); ++color) {
        trim(&copy->constraintGraph.colors[color].bodySet);
    }
    sort_pairs(scraps, &copy->broadPhase.pairSet);
}

// Appends upstream's bytes for a world.
void bl_audit(const bl_world* world, bl_bytes* out) {
    Scraps scraps = {0};
    B(World)* copy = duplicate(&scraps, world->native, sizeof *copy);
    wipe(&scraps, copy, world->native);

    B(RecBuffer) bytes = {0};
#if BL_DIMENSION == 2
    b2SerializeWorld(copy, &bytes);
#else
    b3Recording* geometry = b3CreateRecording(0);
    b3SerializeWorld(copy, &bytes, geometry);
    b3DestroyRecording(geometry);
#endif
    memcpy(bytes_add(out, (size_t)bytes.size), bytes.data, (size_t)bytes.size);

    B(RecBufFree)(&bytes);
    FOR_EACH_ITEM(void*, block, scraps.blocks) {
        free(*block);
    }
    bl_bytes_free(&scraps.blocks);
}
