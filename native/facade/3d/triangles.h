// Finds the triangles of a mesh or a height field that lie along a path. The engine's own searches
// leave no room for rounding, and so can pass over the very triangle that a cast should meet.

#pragma once

#include "engine.h"

// A box that moves, in the shape's frame.
typedef struct Path {
    b3Vec3 start, along, half_extents;
    // How much of `along` is still of interest. The visitor may lower it.
    float max_fraction;
} Path;

// Both visit the nearer triangles first, roughly. A height field's may be visited twice.
void bl_mesh_along(const b3MeshData* mesh, const Path* path, b3MeshQueryFcn* visit, void* context);
void bl_grid_along(const b3HeightFieldData* grid, const Path* path, b3MeshQueryFcn* visit,
                   void* context);

// b3QueryHeightField, kept within the grid. It is one of the stand-ins.
void bl_grid_query(const b3HeightFieldData* grid, b3AABB box, b3MeshQueryFcn* visit, void* context);

static inline b3AABB box_around(b3Vec3 a, b3Vec3 b, b3Vec3 margin) {
    return (b3AABB){b3Sub(b3Min(a, b), margin), b3Add(b3Max(a, b), margin)};
}

// A compound's child as a shape with nothing but geometry. boxlock builds children in place, so
// their own transforms are the identity.
static inline b3Shape child_shape(const b3CompoundData* compound, int index) {
    b3ChildShape child = b3GetCompoundChild(compound, index);
    b3Shape shape = {.type = child.type};
    if (child.type == b3_meshShape) {
        shape.mesh = child.mesh;
    } else if (child.type == b3_hullShape) {
        shape.hull = child.hull;
    } else if (child.type == b3_capsuleShape) {
        shape.capsule = child.capsule;
    } else {
        shape.sphere = child.sphere;
    }
    return shape;
}
