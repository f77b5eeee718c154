// What queries and movers share: which shapes they see, and where their hits go.

#pragma once

#include "engine.h"

typedef struct Search {
    const bl_world* world;
    const bl_scope* scope;
    bl_hit* out;
    int capacity, count;
    int scans;        // of a long list of exclusions
    uint64_t* sorted; // a copy of that list, once it has been scanned often
} Search;

// Where on a shape a cast ended. In 2D it is the whole shape.
typedef struct Piece {
    int shape, child, triangle;
} Piece;

// exclusions.c. Every search that is begun must be ended.
bool bl_is_excluded(Search* search, uint64_t entity);
void bl_end_search(Search* search);

// normals.c
void bl_level_normal(Search* search, const bl_convex* convex, Vec along, Piece piece, bl_hit* hit);

static inline Search begin_search(const bl_world* world, const bl_scope* scope, bl_hit* out,
                                  int capacity) {
    return (Search){.world = world, .scope = scope, .out = out, .capacity = capacity};
}

static inline B(QueryFilter) filter_of(const bl_scope* scope) {
    return (B(QueryFilter)){.categoryBits = scope->category_bits, .maskBits = scope->mask_bits};
}

// The engine has tested the filter's bits, but shows every query its sensors.
static inline bool sees(Search* search, B(ShapeId) id) {
    const bl_scope* scope = search->scope;
    if (!scope->include_sensors && shape_at(search->world, id.index1 - 1)->sensorIndex != NONE) {
        return false;
    }
    return scope->exclude_count == 0 ||
           !bl_is_excluded(search, tag_at(search->world, id.index1 - 1)->side.entity);
}

static inline bl_hit hit_on(const Search* search, B(ShapeId) id, Vec point, Vec normal,
                            float value) {
    bl_hit hit = {.side = tag_at(search->world, id.index1 - 1)->side, .value = value};
    vec_out(hit.point, point);
    vec_out(hit.normal, normal);
    return hit;
}

// The order of hits along a cast.
static inline bool precedes(const bl_hit* a, const bl_hit* b) {
    if (a->value != b->value) {
        return a->value < b->value;
    }
    if (a->side.entity != b->side.entity) {
        return a->side.entity < b->side.entity;
    }
    if (a->side.shape_index != b->side.shape_index) {
        return a->side.shape_index < b->side.shape_index;
    }
    return a->side.part < b->side.part;
}

static inline void collect(Search* search, bl_hit hit) {
    if (search->count < search->capacity) {
        search->out[search->count] = hit;
    }
    search->count += 1;
}
