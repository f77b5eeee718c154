// Saving and loading a world with upstream's serializers, and what they leave to their caller.
//
// Queued end events need no saving: the caller reads them out after every edit.

#include "engine.h"

#include <limits.h>

struct bl_image {
    B(RecBuffer) bytes, entities, tags;
    bool whole;
    bl_edition edition;
    uint32_t steps;
    int64_t placed;
#if BL_DIMENSION == 3
    b3RecBuffer slots; // b3RegistrySlot, by the id that the image gives each geometry
    b3RecBuffer known; // Known, an open-addressed table used while saving
#endif
    // Copies of Box3D's, since a world frees a hull with its last shape. They may pass 2 GB, which
    // the engine's buffers cannot.
    uint8_t* hulls;
    size_t hulls_capacity;
};

static void reserve(B(RecBuffer) * buffer, int size) {
    if (buffer->capacity < size) {
        B(RecBufFree)(buffer);
        buffer->data = B(Alloc)((size_t)size);
        buffer->capacity = size;
    }
}

static void copy(B(RecBuffer) * to, const B(RecBuffer) * from) {
    to->size = 0;
    B(RecBufAppend)(to, from->data, from->size);
}

// The build sends the serializer's writes here, since upstream's count and growth overflow an int.
// What does not fit is only counted, and the count stops at the largest int.
void bl_image_append(B(RecBuffer) * bytes, const void* data, int size) {
    if (size > 0 && size <= bytes->capacity - bytes->size) {
        memcpy(bytes->data + bytes->size, data, (size_t)size);
    }
    bytes->size += B(MinInt)(size, INT_MAX - bytes->size);
}

static bool same_edition(bl_edition a, bl_edition b) {
    return a.build == b.build && a.world == b.world && a.writes == b.writes;
}

#if BL_DIMENSION == 2

static void serialize(const bl_world* world, bl_image* image) {
    b2SerializeWorld(world->native, &image->bytes);
}

static bool deserialize(bl_world* world, const bl_image* image) {
    return b2World_Restore(world->id, image->bytes.data, image->bytes.size);
}

#else

// Upstream copies and hashes every geometry on each save. The build sends those calls here instead,
// with the image standing in for the recording. Hulls are copied once each; meshes, height fields
// and compounds are kept by address, and the caller keeps them alive as long as the image.

typedef struct Known {
    const void* address;
    uint32_t id;
} Known;

static Known* find(const b3RecBuffer* table, const void* address) {
    Known* entries = (Known*)(void*)table->data;
    size_t mask = (size_t)table->size / sizeof(Known) - 1;
    size_t at = (size_t)(((uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15u) >> 32) & mask;
    while (entries[at].address != NULL && entries[at].address != address) {
        at = (at + 1) & mask;
    }
    return entries + at;
}

// Empties the table, makes it `size` bytes, and enters the slots so far.
static void index_slots(bl_image* image, int size) {
    reserve(&image->known, size);
    image->known.size = size;
    memset(image->known.data, 0, (size_t)size);
    const b3RegistrySlot* slots = (void*)image->slots.data;
    for (uint32_t id = 0; id < image->slots.size / sizeof *slots; ++id) {
        *find(&image->known, slots[id].live) = (Known){slots[id].live, id};
    }
}

static uint32_t intern(b3Recording* recording, b3GeometryKind kind, const void* address, int size) {
    bl_image* image = (bl_image*)(void*)recording;
    Known* known = find(&image->known, address);
    if (known->address != NULL) {
        return known->id;
    }
    // A compound is loaded from `live`. Were that null, a load would write it, and loads may race.
    b3RegistrySlot slot = {kind, size, (uint8_t*)address, (void*)address};
    uint32_t id = (uint32_t)(image->slots.size / sizeof slot);
    *known = (Known){address, id};
    b3RecBufAppend(&image->slots, &slot, sizeof slot);
    if (2 * (id + 1) * sizeof(Known) > (size_t)image->known.size) {
        index_slots(image, 4 * image->known.size);
    }
    return id;
}

uint32_t bl_intern_hull(b3Recording* recording, const b3HullData* hull) {
    return intern(recording, b3_geometryHull, hull, hull->byteCount);
}

uint32_t bl_intern_mesh(b3Recording* recording, const b3MeshData* mesh) {
    return intern(recording, b3_geometryMesh, mesh, 0);
}

uint32_t bl_intern_height_field(b3Recording* recording, const b3HeightFieldData* grid) {
    return intern(recording, b3_geometryHeightField, grid, 0);
}

uint32_t bl_intern_compound(b3Recording* recording, const b3CompoundData* compound) {
    return intern(recording, b3_geometryCompound, compound, 0);
}

static size_t aligned(int size) {
    return ((size_t)size + 7) & ~(size_t)7;
}

static void serialize(const bl_world* world, bl_image* image) {
    image->slots.size = 0;
    index_slots(image, b3MaxInt(image->known.size, 16 * sizeof(Known)));
    b3SerializeWorld(world->native, &image->bytes, (b3Recording*)(void*)image);

    b3RegistrySlot* slots = (void*)image->slots.data;
    int count = image->slots.size / (int)sizeof *slots;
    size_t size = 0, at = 0;
    for (int i = 0; i < count; ++i) {
        size += aligned(slots[i].byteCount);
    }
    if (image->hulls_capacity < size) {
        free(image->hulls);
        image->hulls = malloc(size);
        image->hulls_capacity = size;
    }
    for (int i = 0; i < count; at += aligned(slots[i++].byteCount)) {
        if (slots[i].kind == b3_geometryHull) {
            slots[i].bytes = memcpy(image->hulls + at, slots[i].bytes, slots[i].byteCount);
        }
    }
}

static bool deserialize(bl_world* world, const bl_image* image) {
    b3RecReader reader = {.slots = (void*)image->slots.data,
                          .slotCount = image->slots.size / (int)sizeof(b3RegistrySlot)};
    return b3DeserializeIntoShell(image->bytes.data, image->bytes.size, world->native, &reader);
}

#endif

bl_image* bl_image_save(const bl_world* world, bl_image* image, int limit) {
    bool is_new = image == NULL;
    if (is_new && (image = calloc(1, sizeof *image)) == NULL) {
        return NULL;
    }
    image->bytes.size = 0;
    serialize(world, image);
    int size = image->bytes.size;
    image->whole = size <= limit;
    if (image->whole && size > image->bytes.capacity) {
        // It has only been measured. A world that outgrew an image is likely to grow further.
        reserve(&image->bytes, size + B(MinInt)(size / (is_new ? 32 : 4), limit - size));
        image->bytes.size = 0;
        serialize(world, image);
    }
    if (!same_edition(image->edition, world->edition)) {
        copy(&image->entities, &world->entities);
        copy(&image->tags, &world->tags);
        image->edition = world->edition;
    }
    image->steps = world->steps;
    image->placed = world->placed;
    return image;
}

int bl_image_is_whole(const bl_image* image) {
    return image->whole;
}

int bl_image_load(bl_world* world, const bl_image* image) {
    if (!deserialize(world, image)) {
        return false;
    }
    if (!same_edition(world->edition, image->edition)) {
        copy(&world->entities, &image->entities);
        copy(&world->tags, &image->tags);
        world->edition = image->edition;
    }
    world->steps = image->steps;
    world->placed = image->placed;

    // The event arrays are not in the image. They still hold another past's ends, and each body
    // still points at a move event that putting it to sleep would write to.
    B(World)* native = world->native;
    for (int i = 0; i < 2; ++i) {
        native->contactEndEvents[i].count = 0;
        native->sensorEndEvents[i].count = 0;
    }
    for (int i = 0; i < native->bodies.count; ++i) {
        native->bodies.data[i].bodyMoveIndex = NONE;
    }
    return true;
}

#if BL_DIMENSION == 2
#define BUFFERS(image)                                                                             \
    { &(image)->bytes, &(image)->entities, &(image)->tags }
#else
#define BUFFERS(image)                                                                             \
    { &(image)->bytes, &(image)->entities, &(image)->tags, &(image)->slots, &(image)->known }
#endif

size_t bl_image_size(const bl_image* image) {
    const B(RecBuffer) * buffers[] = BUFFERS(image);
    size_t size = sizeof *image + image->hulls_capacity;
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; ++i) {
        size += (size_t)buffers[i]->capacity;
    }
    return size;
}

void bl_image_free(bl_image* image) {
    B(RecBuffer) * buffers[] = BUFFERS(image);
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; ++i) {
        B(RecBufFree)(buffers[i]);
    }
    free(image->hulls);
    free(image);
}
