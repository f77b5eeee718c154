// What Box3D collides, for drawing.

#include "triangles.h"

typedef struct Taker {
    bl_take_piece take;
    void* sink;
    const b3AABB* region; // null for everywhere
} Taker;

static void give(const b3Shape* shape, Taker* taker);

static void give_rounded(const b3Vec3* points, int count, float radius, const Taker* taker) {
    taker->take(taker->sink, &(bl_piece){.points = &points->x, .count = count, .radius = radius});
}

static void give_hull(const b3HullData* hull, const Taker* taker) {
    // A byte numbers the faces, and another the half edges.
    int32_t faces[512], length = 0;
    const b3HullHalfEdge* edges = b3GetHullEdges(hull);
    for (int face = 0; face < hull->faceCount; ++face) {
        int first = b3GetHullFaces(hull)[face].edge, edge = first;
        do {
            faces[length++] = edges[edge].origin;
            edge = edges[edge].next;
        } while (edge != first);
        faces[length++] = NONE;
    }
    taker->take(taker->sink, &(bl_piece){.kind = BL_POLYHEDRON,
                                         .points = &b3GetHullPoints(hull)->x,
                                         .count = hull->vertexCount,
                                         .faces = faces,
                                         .faces_length = length});
}

static bool give_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    (void)triangle;
    const Taker* taker = context;
    float points[] = {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
    taker->take(taker->sink, &(bl_piece){.kind = BL_TRIANGLE, .points = points, .count = 3});
    return true;
}

static void give_mesh(const b3Mesh* mesh, Taker* taker) {
    if (taker->region != NULL) {
        b3QueryMesh(mesh, *taker->region, give_triangle, taker);
        return;
    }
    for (int i = 0; i < mesh->data->triangleCount; ++i) {
        b3Triangle it = b3GetMeshTriangle(mesh, i);
        give_triangle(it.vertices[0], it.vertices[1], it.vertices[2], i, taker);
    }
}

static void give_grid(const b3HeightFieldData* grid, Taker* taker) {
    if (taker->region != NULL) {
        bl_grid_query(grid, *taker->region, give_triangle, taker);
        return;
    }
    for (int i = 0; i < b3GetHeightFieldTriangleCount(grid); ++i) {
        if (b3GetHeightFieldMaterialIndices(grid)[i / 2] != B3_HEIGHT_FIELD_HOLE) {
            b3Triangle it = b3GetHeightFieldTriangle(grid, i);
            give_triangle(it.vertices[0], it.vertices[1], it.vertices[2], i, taker);
        }
    }
}

static bool give_child(const b3CompoundData* compound, int index, void* taker) {
    b3Shape child = child_shape(compound, index);
    give(&child, taker);
    return true;
}

static void give_compound(const b3CompoundData* compound, Taker* taker) {
    if (taker->region != NULL) {
        b3QueryCompound(compound, *taker->region, give_child, taker);
        return;
    }
    int convex = compound->capsuleCount + compound->hullCount + compound->sphereCount;
    for (int i = 0; i < convex + compound->meshCount; ++i) {
        give_child(compound, i, taker);
    }
}

static void give(const b3Shape* shape, Taker* taker) {
    switch (shape->type) {
    case b3_sphereShape:
        give_rounded(&shape->sphere.center, 1, shape->sphere.radius, taker);
        break;
    case b3_capsuleShape:
        give_rounded((b3Vec3[]){shape->capsule.center1, shape->capsule.center2}, 2,
                     shape->capsule.radius, taker);
        break;
    case b3_hullShape:
        give_hull(shape->hull, taker);
        break;
    case b3_meshShape:
        give_mesh(&shape->mesh, taker);
        break;
    case b3_heightShape:
        give_grid(shape->heightField, taker);
        break;
    default:
        give_compound(shape->compound, taker);
    }
}

void bl_shape_pieces(const bl_world* world, int shape, const bl_box* region, bl_take_piece take,
                     void* sink) {
    b3AABB box = {0};
    if (region != NULL) {
        box = (b3AABB){vec_in(region->min), vec_in(region->max)};
    }
    give(shape_at(world, shape), &(Taker){take, sink, region != NULL ? &box : NULL});
}

void bl_geometry_pieces(const bl_geometry* geometry, bl_take_piece take, void* sink) {
    Taker taker = {take, sink, NULL};
    const bl_built* built = geometry->built;
    if (geometry->kind == BL_BALL) {
        give_rounded((b3Vec3[]){vec_in(geometry->pose.position)}, 1, geometry->radius, &taker);
    } else if (geometry->kind == BL_CAPSULE) {
        b3Vec3 ends[] = {vec_in(geometry->a), vec_in(geometry->b)};
        give_rounded(ends, 2, geometry->radius, &taker);
    } else if (built->kind == BL_MESH) {
        give_mesh(&(b3Mesh){.data = built->data, .scale = b3Vec3_one}, &taker);
    } else if (built->kind == BL_HEIGHT_FIELD) {
        give_grid(built->data, &taker);
    } else if (built->kind == BL_COMPOUND) {
        give_compound(built->data, &taker);
    } else {
        give_hull(built->data, &taker);
    }
}
