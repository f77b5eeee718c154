// Shapes that coincide deepen a tree by one level each, and past 1,024 levels even a rebuild loses
// some. The facade rebuilds between its calls, but the engine inserts thousands within one when a
// body is enabled or changes kind, and when a compound is built.

#if BL_DIMENSION == 2
#include "box2d/collision.h"
#define B(name) b2##name
#else
#include "box3d/collision.h"
#define B(name) b3##name
#endif

// Above the facade's bound, so that this acts only where the facade cannot.
#define MAX_TREE_HEIGHT 512

int bl_shallow_insert(B(DynamicTree) * tree, B(AABB) box, uint64_t categories, uint64_t shape) {
    int proxy = B(DynamicTree_CreateProxy)(tree, box, categories, shape);
    if (B(DynamicTree_GetHeight)(tree) > MAX_TREE_HEIGHT) {
        B(DynamicTree_Rebuild)(tree, true);
    }
    return proxy;
}
