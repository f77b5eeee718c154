// See heaps.h. A heap's overlaps grow by the square of its shapes, but a box that reaches every
// leaf of a branch can count them all at once.

#include "heaps.h"

typedef struct Branch {
    // The greatest lower and the least upper bounds of its leaves. A box that overlaps this
    // overlaps them all, even where it is inside out.
    B(AABB) core;
    int leaves;
} Branch;

// Trees are kept shallow, so the recursion is too.
static Branch summarize(const B(TreeNode) * nodes, int index, Branch* branches) {
    const B(TreeNode)* node = nodes + index;
    if (node->flags & B(_leafNode)) {
        // No search finds a shape of no category.
        return branches[index] = (Branch){node->aabb, node->categoryBits != 0};
    }
    Branch a = summarize(nodes, node->children.child1, branches);
    Branch b = summarize(nodes, node->children.child2, branches);
    B(AABB)
    core = {B(Max)(a.core.lowerBound, b.core.lowerBound),
            B(Min)(a.core.upperBound, b.core.upperBound)};
    return branches[index] = (Branch){core, a.leaves + b.leaves};
}

static int count_in(const B(TreeNode) * nodes, const Branch* branches, int index, B(AABB) box) {
    const B(TreeNode)* node = nodes + index;
    if (!B(AABB_Overlaps)(node->aabb, box)) {
        return 0;
    }
    // A leaf is its own core.
    if (B(AABB_Overlaps)(branches[index].core, box)) {
        return branches[index].leaves;
    }
    return count_in(nodes, branches, node->children.child1, box) +
           count_in(nodes, branches, node->children.child2, box);
}

int64_t bl_count_overlaps(const bl_world* world, int64_t limit) {
    const B(BroadPhase)* phase = &world->native->broadPhase;
    int64_t count = 0;
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        const B(DynamicTree)* tree = phase->trees + kind;
        if (tree->proxyCount == 0) {
            continue;
        }
        Branch* branches = malloc((size_t)tree->nodeCapacity * sizeof *branches);
        if (branches == NULL) {
            return 0;
        }
        summarize(tree->nodes, tree->root, branches);
        for (int i = 0; i < phase->moveArray.count && count <= limit; ++i) {
            int key = phase->moveArray.data[i];
            if (key != NONE) {
                B(AABB) box = shape_of_proxy(world, key)->fatAABB;
                count += count_in(tree->nodes, branches, tree->root, box);
            }
        }
        free(branches);
    }
    return count;
}
