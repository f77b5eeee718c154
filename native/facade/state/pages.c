// Saving and loading a world, a page at a time.
//
// An image has two parts. The caller keeps a table of pages, which images share. The rest is one
// run of bytes: the arrays of what is awake, and the pages that have changed lately, which stand in
// for the table's. A page goes into the table once it has stopped changing.
//
// Each record is described once, by a function that copies it in either direction. Queued end
// events need no saving, since the caller reads them out after every edit.

#include "state/changes.h"

#define PAGE_BITS 24

// A page of no more than this many bytes, all of them zero, is left out of the table. Most pages of
// free slots are such.
static const uint8_t blank_page[256];

typedef struct Copy {
    bl_world* world;
    bl_bytes* out; // null when loading
    const uint8_t* in;
    bl_bytes new_pairs; // uint64_t
} Copy;

static inline bool is_loading(const Copy* copy) {
    return copy->out == NULL;
}

static inline void copy_bytes(Copy* copy, void* data, size_t size) {
    if (size == 0) {
        return;
    }
    if (is_loading(copy)) {
        memcpy(data, copy->in, size);
        copy->in += size;
    } else {
        memcpy(bytes_add(copy->out, size), data, size);
    }
}

#define COPY(copy, value) copy_bytes(copy, &(value), sizeof(value))

// These two give what was saved.
static inline bool copy_flag(Copy* copy, bool flag) {
    COPY(copy, flag);
    return flag;
}

static inline int copy_count(Copy* copy, int count) {
    COPY(copy, count);
    return count;
}

static void set_capacity(Array array, int capacity) {
    void* data = B(Alloc)((size_t)capacity * array.stride);
    int kept = B(MinInt)(*array.count, capacity);
    if (kept > 0) {
        memcpy(data, *array.data, (size_t)kept * array.stride);
    }
    B(Free)(*array.data, (size_t)*array.capacity * array.stride);
    *array.data = data, *array.count = kept, *array.capacity = capacity;
}

static inline void copy_array(Copy* copy, Array array) {
    int count = copy_count(copy, *array.count);
    if (is_loading(copy)) {
        if (count > *array.capacity) {
            *array.count = 0;
            set_capacity(array, count + count / 8);
        }
        *array.count = count;
    }
    copy_bytes(copy, *array.data, (size_t)count * array.stride);
}

static void copy_buffer(Copy* copy, bl_bytes* bytes) {
    size_t size = bytes->size;
    COPY(copy, size);
    if (is_loading(copy)) {
        bytes->size = 0;
        bytes_add(bytes, size);
    }
    copy_bytes(copy, bytes->data, size);
}

static void copy_body(Copy* copy, int index) {
    bl_world* world = copy->world;
    B(Body)* body = body_at(world, index);
    if (copy_flag(copy, body->id == index)) {
        COPY(copy, *body);
        COPY(copy, *entity_at(world, index));
        COPY(copy, *hash_at(world, index));
        if (is_loading(copy)) {
            memcpy(bytes_add(&world->loaded, sizeof index), &index, sizeof index);
        }
    } else if (is_loading(copy)) {
        *body = (B(Body)){.id = NONE, .setIndex = NONE};
    }
    if (is_loading(copy)) {
        // Putting the body to sleep would write to that event, which is of another past.
        body->bodyMoveIndex = NONE;
    }
}

static void copy_shape(Copy* copy, int index) {
    B(Shape)* shape = shape_at(copy->world, index);
    bl_tag* tag = tag_at(copy->world, index);
#if BL_DIMENSION == 3
    if (is_loading(copy) && shape->materials != NULL) {
        b3Free(shape->materials, (size_t)shape->materialCount * sizeof *shape->materials);
        shape->materials = NULL;
    }
#endif
    if (!copy_flag(copy, shape->id == index)) {
        if (is_loading(copy)) {
            shape->id = NONE;
        }
        // A sensor may still know the last shape of this slot.
        COPY(copy, shape->generation);
        COPY(copy, tag->reused_in_step);
        COPY(copy, tag->stepped_generation);
        return;
    }
    COPY(copy, *shape);
    COPY(copy, *tag);
#if BL_DIMENSION == 3
    if (shape->materials != NULL) {
        size_t size = (size_t)shape->materialCount * sizeof *shape->materials;
        if (is_loading(copy)) {
            shape->materials = b3Alloc(size);
        }
        copy_bytes(copy, shape->materials, size);
    }
#endif
}

// Zero for a free slot.
static uint64_t pair_key(const B(Contact) * contact) {
    int a = contact->shapeIdA, b = contact->shapeIdB;
#if BL_DIMENSION == 2
    return contact->contactId == NONE ? 0 : (B2_SHAPE_PAIR_KEY(a, b));
#else
    return contact->contactId == NONE ? 0 : b3ShapePairKey(a, b, contact->childIndex);
#endif
}

#if BL_DIMENSION == 3
static bool has_triangles(const b3Contact* contact) {
    return contact->contactId != NONE && (contact->flags & b3_simMeshContact);
}

// What a contact holds on the heap. A load reuses what the slot held before.
static void copy_contact_heap(Copy* copy, b3Contact* contact, b3Manifold* manifolds, int count,
                              b3Array(b3TriangleCache) triangles) {
    b3World* native = copy->world->native;
    if (is_loading(copy)) {
        if (count != contact->manifoldCount) {
            b3FreeManifolds(native, manifolds, count);
            manifolds = b3AllocateManifolds(native, contact->manifoldCount);
        }
        contact->manifolds = manifolds;
        if (has_triangles(contact)) {
            contact->meshContact.triangleCache = triangles;
        } else if (triangles.data != NULL) {
            b3Array_Destroy(triangles);
        }
    }
    copy_bytes(copy, contact->manifolds, (size_t)contact->manifoldCount * sizeof *manifolds);
    if (has_triangles(contact)) {
        copy_array(copy, ARRAY(contact->meshContact.triangleCache));
    }
}
#endif

static void copy_contact(Copy* copy, int index) {
    B(World)* native = copy->world->native;
    B(Contact)* contact = native->contacts.data + index;
    uint64_t old_key = pair_key(contact);
#if BL_DIMENSION == 3
    b3Manifold* manifolds = contact->manifolds;
    int count = contact->manifoldCount;
    b3Array(b3TriangleCache) triangles = {0};
    if (has_triangles(contact)) {
        triangles = contact->meshContact.triangleCache;
    }
#endif
    if (copy_flag(copy, contact->contactId == index)) {
        COPY(copy, *contact);
    } else if (is_loading(copy)) {
        *contact = (B(Contact)){.contactId = NONE, .setIndex = NONE};
    }
#if BL_DIMENSION == 3
    copy_contact_heap(copy, contact, manifolds, count, triangles);
#endif

    // The set of pairs follows from the contacts. A pair may have changed slots, so it is entered
    // only when all the old ones have gone.
    uint64_t key = is_loading(copy) ? pair_key(contact) : old_key;
    if (key != old_key && old_key != 0) {
        B(RemoveKey)(&native->broadPhase.pairSet, old_key);
    }
    if (key != old_key && key != 0) {
        memcpy(bytes_add(&copy->new_pairs, sizeof key), &key, sizeof key);
    }
}

static void copy_joint(Copy* copy, int index) {
    B(Joint)* joint = copy->world->native->joints.data + index;
    if (copy_flag(copy, joint->jointId == index)) {
        COPY(copy, *joint);
    } else if (is_loading(copy)) {
        *joint = (B(Joint)){.jointId = NONE, .setIndex = NONE};
    }
}

// The arrays of a free slot must hold no memory, since the engine forgets them when it takes one.
static void copy_arrays(Copy* copy, bool is_live, const Array* arrays, int count) {
    for (int i = 0; i < count; ++i) {
        if (is_live) {
            copy_array(copy, arrays[i]);
        } else if (is_loading(copy)) {
            set_capacity(arrays[i], 0);
        }
    }
}

static void copy_island(Copy* copy, int index) {
    B(Island)* island = copy->world->native->islands.data + index;
    bool is_live = copy_flag(copy, island->islandId == index);
    if (is_live) {
        copy_bytes(copy, island, offsetof(B(Island), bodies));
    } else if (is_loading(copy)) {
        island->islandId = island->setIndex = island->localIndex = NONE;
    }
    Array arrays[] = {ARRAY(island->bodies), ARRAY(island->contacts), ARRAY(island->joints)};
    copy_arrays(copy, is_live, arrays, 3);
}

static void copy_set(Copy* copy, int index) {
    B(SolverSet)* set = set_at(copy->world, index);
    bool is_live = copy_flag(copy, set->setIndex == index);
    if (is_loading(copy)) {
        set->setIndex = is_live ? index : NONE;
    }
    Array arrays[] = {ARRAY(set->bodySims), ARRAY(set->bodyStates), ARRAY(set->jointSims),
                      ARRAY(CONTACTS_OF(set)), ARRAY(set->islandSims)};
    copy_arrays(copy, is_live, arrays, 5);
}

static void copy_sleeping_set(Copy* copy, int index) {
    if (index >= B(_firstSleepingSet)) {
        copy_set(copy, index);
    }
}

static void copy_colors(Copy* copy, int word) {
    for (int color = 0; color < B_CONST(OVERFLOW_INDEX); ++color) {
        B(BitSet)* bodies = &copy->world->native->constraintGraph.colors[color].bodySet;
        bool has_word = (uint32_t)word < bodies->blockCount;
        uint64_t bits = has_word ? bodies->bits[word] : 0;
        COPY(copy, bits);
        if (is_loading(copy) && (has_word || bits != 0)) {
            if (!has_word) {
                B(GrowBitSet)(bodies, (uint32_t)word + 1);
            }
            bodies->bits[word] = bits;
        }
    }
}

// Its other two arrays are the step's scratch space.
static void copy_sensor(Copy* copy, int index) {
    B(Sensor)* sensor = copy->world->native->sensors.data + index;
    COPY(copy, sensor->shapeId);
    copy_array(copy, ARRAY(sensor->overlaps2));
}

// Of a free node, only its place in the free list.
static inline void copy_node(Copy* copy, B(TreeNode) * node) {
    if (copy_flag(copy, node->flags != 0)) {
        COPY(copy, *node);
        return;
    }
    COPY(copy, node->next);
    if (is_loading(copy)) {
        node->flags = 0;
    }
}

static inline void copy_each(Copy* copy, int start, int end, void (*copy_record)(Copy*, int)) {
    for (int i = start; i < end; ++i) {
        copy_record(copy, i);
    }
}

static void copy_records(Copy* copy, int list, int start, int end) {
    switch (list) {
    case BODIES:
        copy_each(copy, start, end, copy_body);
        return;
    case SHAPES:
        copy_each(copy, start, end, copy_shape);
        return;
    case CONTACTS:
        copy_each(copy, start, end, copy_contact);
        return;
    case JOINTS:
        copy_each(copy, start, end, copy_joint);
        return;
    case ISLANDS:
        copy_each(copy, start, end, copy_island);
        return;
    case SETS:
        copy_each(copy, start, end, copy_sleeping_set);
        return;
    case COLORS:
        copy_each(copy, start, end, copy_colors);
        return;
    case SENSORS:
        copy_each(copy, start, end, copy_sensor);
        return;
    default:
        break;
    }
    if (list >= NODES && list < FREE_IDS) {
        for (int i = start; i < end; ++i) {
            copy_node(copy, copy->world->native->broadPhase.trees[list - NODES].nodes + i);
        }
    } else {
        Array array = bl_array_of(copy->world, list);
        copy_bytes(copy, (char*)*array.data + (size_t)start * array.stride,
                   (size_t)(end - start) * array.stride);
    }
}

// A list may have shrunk since its page was saved, and then only the start of the page is loaded.
static void copy_page(Copy* copy, int list, int page) {
    int shift = page_shift(list), length = copy->world->changes->lists[list].length;
    copy_records(copy, list, page << shift, B(MinInt)((page + 1) << shift, length));
}

static bool is_in_list(const Marks* marks, int list, int page) {
    return page << page_shift(list) < marks->length;
}

static void copy_move_array(Copy* copy, B(BroadPhase) * phase) {
    for (int i = 0; is_loading(copy) && i < phase->moveArray.count; ++i) {
        int key = phase->moveArray.data[i];
        B(ClearBit)(phase->movedProxies + B_CONST(PROXY_TYPE)(key), B_CONST(PROXY_ID)(key));
    }
    copy_array(copy, ARRAY(phase->moveArray));
    for (int i = 0; is_loading(copy) && i < phase->moveArray.count; ++i) {
        int key = phase->moveArray.data[i];
        B(SetBitGrow)(phase->movedProxies + B_CONST(PROXY_TYPE)(key), B_CONST(PROXY_ID)(key));
    }
}

// All that is in no page. The world's settings are left out: they are those of any world that may
// load the image.
static void copy_core(Copy* copy) {
    bl_world* world = copy->world;
    B(World)* native = world->native;
    COPY(copy, world->steps);
    COPY(copy, world->placed);
    COPY(copy, world->reach);
    COPY(copy, world->sensors.all_due);
    COPY(copy, world->sensors.overlaps);
    copy_buffer(copy, &world->sensors.due);
    copy_buffer(copy, &world->sensors.stirred);

    COPY(copy, native->gravity);
    COPY(copy, native->stepIndex);
    COPY(copy, native->splitIslandId);
    COPY(copy, native->inv_h);
    COPY(copy, native->inv_dt);
    COPY(copy, native->endEventArrayIndex);
    COPY(copy, native->maxCapacity);
    for (int list = BODIES; list <= SETS; ++list) {
        COPY(copy, bl_pool_of(world, list)->nextIndex);
    }
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        B(DynamicTree)* tree = native->broadPhase.trees + kind;
        COPY(copy, tree->root);
        COPY(copy, tree->nodeCount);
        COPY(copy, tree->proxyCount);
        COPY(copy, tree->freeList);
    }
    copy_move_array(copy, &native->broadPhase);
    copy_set(copy, B(_awakeSet));
    for (int i = 0; i < B_CONST(GRAPH_COLOR_COUNT); ++i) {
        B(GraphColor)* color = native->constraintGraph.colors + i;
        copy_array(copy, ARRAY(color->jointSims));
#if BL_DIMENSION == 2
        copy_array(copy, ARRAY(color->contactSims));
#else
        copy_array(copy, ARRAY(color->convexContacts));
        copy_array(copy, ARRAY(color->contacts));
#endif
    }
}

// Moves the pages whose marks are at one of some levels into the table.
static void settle_pages(bl_world* world, const bool* settles, bl_keep_page keep, void* table) {
    bl_bytes bytes = {0};
    Copy copy = {.world = world, .out = &bytes};
    for (int list = 0; list < LIST_COUNT; ++list) {
        Marks* marks = world->changes->lists + list;
        int left = 0;
        for (int i = 0; i < marks->pages.count; ++i) {
            int page = marks->pages.data[i];
            bool exists = is_in_list(marks, list, page);
            if (exists && !settles[marks->levels.data[page]]) {
                marks->pages.data[left++] = page;
                continue;
            }
            marks->levels.data[page] = CLEAN;
            bytes.size = 0;
            if (exists) {
                copy_page(&copy, list, page);
            }
            bool is_blank = bytes.size == 0 || (bytes.size <= sizeof blank_page &&
                                                memcmp(bytes.data, blank_page, bytes.size) == 0);
            keep(table, (uint32_t)(list << PAGE_BITS | page), bytes.data,
                 is_blank ? 0 : bytes.size);
        }
        marks->pages.count = left;
    }
    bl_bytes_free(&bytes);
}

void bl_image_save(bl_world* world, bl_bytes* recent, bl_keep_page keep, void* table) {
    bl_mark_awake(world);
    Marks* lists = world->changes->lists;
    int counts[AWAKE + 1] = {0};
    for (int list = 0; list < LIST_COUNT; ++list) {
        lists[list].length = bl_length_of(world, list);
        for (int i = 0; i < lists[list].pages.count; ++i) {
            counts[lists[list].levels.data[lists[list].pages.data[i]]] += 1;
        }
    }
    // A write to the table costs several copies, so stale pages wait until they are many. A level
    // that has just been built does not wait, or its first image would have it all to itself.
    bool was_built = counts[TOUCHED] > 4 * counts[AWAKE] + 256;
    bool settles[AWAKE + 1] = {
        [STALE] = was_built || 2 * counts[STALE] > counts[TOUCHED] + counts[AWAKE] + 32,
        [TOUCHED] = was_built,
    };
    settle_pages(world, settles, keep, table);

    recent->size = 0;
    Copy copy = {.world = world, .out = recent};
    for (int list = 0; list < LIST_COUNT; ++list) {
        copy_count(&copy, lists[list].length);
    }
    copy_core(&copy);
    for (int list = 0; list < LIST_COUNT; ++list) {
        copy_count(&copy, lists[list].pages.count);
        for (int i = 0; i < lists[list].pages.count; ++i) {
            int page = copy_count(&copy, lists[list].pages.data[i]);
            copy_page(&copy, list, page);
            lists[list].levels.data[page] = STALE;
        }
    }
}

// Gives up what the records past a list's new end hold, by loading blanks over them.
static void shorten(Copy* copy, int list, int length) {
    const uint8_t* resume = copy->in;
    B(World)* native = copy->world->native;
    for (int i = length; list <= SENSORS && i < bl_length_of(copy->world, list); ++i) {
        copy->in = blank_page;
        copy_records(copy, list, i, i + 1);
        if (list == SENSORS) {
            B(Sensor)* sensor = native->sensors.data + i;
            Array arrays[] = {ARRAY(sensor->hits), ARRAY(sensor->overlaps1),
                              ARRAY(sensor->overlaps2)};
            copy_arrays(copy, false, arrays, 3);
        }
    }
    copy->in = resume;
}

void bl_array_resize(Array array, int length) {
    int old = *array.count;
    if (length > *array.capacity) {
        set_capacity(array, length);
    }
    *array.count = length;
    if (length > old) {
        memset((char*)*array.data + (size_t)old * array.stride, 0,
               (size_t)(length - old) * array.stride);
    }
}

// New records hold nothing, and are marked so that they will be loaded.
static void set_length(bl_world* world, int list, int length) {
    int old = bl_length_of(world, list);
    bl_array_resize(bl_array_of(world, list), length);
    bl_touch_range(world, list, old, length);
    for (int i = old; list == CONTACTS && i < length; ++i) {
        world->native->contacts.data[i].contactId = NONE;
    }
}

static void load_lengths(Copy* copy) {
    bl_world* world = copy->world;
    Marks* lists = world->changes->lists;
    for (int list = 0; list < LIST_COUNT; ++list) {
        lists[list].length = copy_count(copy, 0);
        shorten(copy, list, lists[list].length);
    }
    bl_touch_range(world, COLORS, bl_length_of(world, COLORS), lists[COLORS].length);
    for (int list = 0; list < LIST_COUNT; ++list) {
        if (list != COLORS) {
            set_length(world, list, lists[list].length);
        }
    }
    bl_fit_tags(world);
}

void bl_image_load(bl_world* world, const uint8_t* recent, const uint32_t* different, size_t count,
                   bl_find_page find, const void* table) {
    // Above every level, to tell the pages that `recent` has brought.
    enum { LOADED = AWAKE + 1 };
    bl_mark_awake(world);
    Marks* lists = world->changes->lists;
    for (size_t i = 0; i < count; ++i) {
        int page = (int)(different[i] & ((1u << PAGE_BITS) - 1));
        mark_page(lists + (different[i] >> PAGE_BITS), page, STALE);
    }

    Copy copy = {.world = world, .in = recent};
    world->loaded.size = 0;
    load_lengths(&copy);
    copy_core(&copy);
    for (int list = 0; list < LIST_COUNT; ++list) {
        for (int left = copy_count(&copy, 0); left > 0; --left) {
            int page = copy_count(&copy, 0);
            copy_page(&copy, list, page);
            mark_page(lists + list, page, LOADED);
        }
    }
    for (int list = 0; list < LIST_COUNT; ++list) {
        Marks* marks = lists + list;
        int left = 0;
        for (int i = 0; i < marks->pages.count; ++i) {
            int page = marks->pages.data[i];
            bool is_loaded = marks->levels.data[page] == LOADED;
            marks->levels.data[page] = is_loaded ? STALE : CLEAN;
            if (is_loaded) {
                marks->pages.data[left++] = page;
            } else if (is_in_list(marks, list, page)) {
                const uint8_t* bytes = find(table, (uint32_t)(list << PAGE_BITS | page));
                copy.in = bytes != NULL ? bytes : blank_page;
                copy_page(&copy, list, page);
            }
        }
        marks->pages.count = left;
    }

    B(World)* native = world->native;
    FOR_EACH_ITEM(uint64_t, key, copy.new_pairs) {
        B(AddKey)(&native->broadPhase.pairSet, *key);
    }
    bl_bytes_free(&copy.new_pairs);
    for (int i = 0; i < 2; ++i) {
        native->contactEndEvents[i].count = 0;
        native->sensorEndEvents[i].count = 0;
    }
}
