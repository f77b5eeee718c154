// See triangles.h.

#include "triangles.h"

#include "aabb.h"
#include "simd.h"

// In place of a node's axis, this marks a leaf.
#define LEAF 3

// No mesh that is built is higher: see geometry.c.
#define STACK_SIZE 256

// boxlock scales no mesh, so its tree is in the shape's frame.
void bl_mesh_along(const b3MeshData* mesh, const Path* path, b3MeshQueryFcn* visit, void* context) {
    const b3MeshTriangle* triangles = b3GetMeshTriangles(mesh);
    const b3Vec3* vertices = b3GetMeshVertices(mesh);
    b3V32 start = b3LoadV(&path->start.x), along = b3LoadV(&path->along.x);
    b3V32 margin = b3LoadV(&path->half_extents.x);
    b3V32 end = b3AddV(start, b3MulV(b3SplatV(path->max_fraction), along));
    const bool forward[] = {path->along.x > 0.0f, path->along.y > 0.0f, path->along.z > 0.0f};

    const b3MeshNode* stack[STACK_SIZE];
    const b3MeshNode* node = b3GetMeshNodes(mesh);
    for (int count = 0;; node = stack[--count]) {
        for (;;) {
            b3V32 lower = b3SubV(b3LoadV(&node->lowerBound.x), margin);
            b3V32 upper = b3AddV(b3LoadV(&node->upperBound.x), margin);
            if (!b3TestBoundsOverlap(lower, upper, b3MinV(start, end), b3MaxV(start, end)) ||
                !b3TestBoundsRayOverlap(lower, upper, start, along)) {
                break;
            }
            if (node->data.asLeaf.type == LEAF) {
                int first = (int)node->triangleOffset;
                for (int i = first; i < first + (int)node->data.asLeaf.triangleCount; ++i) {
                    b3MeshTriangle at = triangles[i];
                    visit(vertices[at.index1], vertices[at.index2], vertices[at.index3], i,
                          context);
                }
                end = b3AddV(start, b3MulV(b3SplatV(path->max_fraction), along));
                break;
            }
            const b3MeshNode *left = node + 1, *right = node + node->data.asNode.childOffset;
            bool left_first = forward[node->data.asNode.axis];
            stack[count++] = left_first ? right : left;
            node = left_first ? left : right;
        }
        if (count == 0) {
            return;
        }
    }
}

void bl_grid_along(const b3HeightFieldData* grid, const Path* path, b3MeshQueryFcn* visit,
                   void* context) {
    b3Vec3 margin = path->half_extents;
    b3AABB bounds = box_around(grid->aabb.lowerBound, grid->aabb.upperBound,
                               b3Add(margin, b3MulSV(B3_LINEAR_SLOP, b3Vec3_one)));
    float enter, leave;
    if (!b3RayCastAABB(bounds, path->start, b3Add(path->start, path->along), &enter, &leave)) {
        return;
    }
    // One search for each cell crossed. Within the bounds, that is no more than the grid is wide.
    b3Vec3 span = b3Abs(b3MulSV(leave - enter, path->along));
    float across_x = span.x / (grid->scale.x + margin.x);
    float across_z = span.z / (grid->scale.z + margin.z);
    int strides = 1 + (int)b3MaxFloat(across_x, across_z);
    float stride = (leave - enter) / (float)strides, from = enter;
    for (int i = 1; i <= strides && from <= path->max_fraction; ++i) {
        float to = i == strides ? leave : enter + (float)i * stride;
        b3Vec3 a = b3MulAdd(path->start, from, path->along);
        b3Vec3 b = b3MulAdd(path->start, b3MinFloat(to, path->max_fraction), path->along);
        bl_grid_query(grid, box_around(a, b, margin), visit, context);
        from = to;
    }
}
