// Counts overlaps in the broad phase without going through them.

#pragma once

#include "engine.h"

// How many shapes a search of the trees would find, summed over the shapes that have moved. It
// stops once that is above `limit`, and gives 0 if there is no memory to count with.
int64_t bl_count_overlaps(const bl_world* world, int64_t limit);

static inline const B(Shape) * shape_of_proxy(const bl_world* world, int key) {
    const B(DynamicTree)* tree = world->native->broadPhase.trees + B_CONST(PROXY_TYPE)(key);
    return shape_at(world, (int)B(DynamicTree_GetUserData)(tree, B_CONST(PROXY_ID)(key)));
}
