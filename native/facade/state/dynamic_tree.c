// Upstream's tree as it is, with a way in to its search for where a new leaf will go. A snapshot
// must know which nodes an insertion changes, and afterwards they are no longer on the leaf's path.

#include <dynamic_tree.c>

#if BL_DIMENSION == 2
#define B(name) b2##name
#else
#define B(name) b3##name
#endif

int bl_best_sibling(const B(DynamicTree) * tree, B(AABB) box) {
    return B(FindBestSibling)(tree, box);
}
