// What queries and movers share: which shapes they see, and where their hits go.

#pragma once

#include "engine.h"

typedef struct Search {
    const bl_world* world;
    const bl_scope* scope;
    bl_hit* out;
    int capacity, count;
} Search;

static inline B(QueryFilter) filter_of(const bl_scope* scope) {
    return (B(QueryFilter)){.categoryBits = scope->category_bits, .maskBits = scope->mask_bits};
}

// The engine has tested the filter's bits, but shows every query its sensors.
static inline bool sees(const Search* search, B(ShapeId) id) {
    const bl_scope* scope = search->scope;
    if (!scope->include_sensors && shape_at(search->world, id.index1 - 1)->sensorIndex != NONE) {
        return false;
    }
    for (size_t i = 0; i < scope->exclude_count; ++i) {
        if (scope->exclude[i] == tag_at(search->world, id.index1 - 1)->side.entity) {
            return false;
        }
    }
    return true;
}

static inline bl_hit hit_on(const Search* search, B(ShapeId) id, Vec point, Vec normal,
                            float value) {
    bl_hit hit = {.side = tag_at(search->world, id.index1 - 1)->side, .value = value};
    vec_out(hit.point, point);
    vec_out(hit.normal, normal);
    return hit;
}

static inline void collect(Search* search, bl_hit hit) {
    if (search->count < search->capacity) {
        search->out[search->count] = hit;
    }
    search->count += 1;
}
