// The points and the caches of a Box3D contact, in a portable snapshot. The engine uses a cache's
// indices unchecked, so each is held here to the hull or the triangle that it is of.

#include "portable/coder.h"

// As many as the engine collides with one shape.
#define MAX_TRIANGLES 256

// What the narrow phase takes a shape for. A triangle of a mesh or a height field has 3 corners.
typedef struct Form {
    int corners, triangles;
    int faces, edges; // of a hull, and otherwise 0
} Form;

// A compound packs its hulls and meshes closer than their alignment allows.
static int count_at(const void* record, size_t offset) {
    int count;
    memcpy(&count, (const char*)record + offset, sizeof count);
    return count;
}

static Form form_of(const b3Shape* shape, int child) {
    b3ChildShape part = {.type = shape->type};
    if (shape->type == b3_compoundShape) {
        part = b3GetCompoundChild(shape->compound, child);
    } else if (shape->type == b3_hullShape) {
        part.hull = shape->hull;
    } else if (shape->type == b3_meshShape) {
        part.mesh = shape->mesh;
    }
    switch (part.type) {
    case b3_hullShape:
        return (Form){.corners = count_at(part.hull, offsetof(b3HullData, vertexCount)),
                      .faces = count_at(part.hull, offsetof(b3HullData, faceCount)),
                      .edges = count_at(part.hull, offsetof(b3HullData, edgeCount))};
    case b3_meshShape:
        return (Form){.corners = 3,
                      .triangles = count_at(part.mesh.data, offsetof(b3MeshData, triangleCount))};
    case b3_heightShape:
        return (Form){.corners = 3, .triangles = b3GetHeightFieldTriangleCount(shape->heightField)};
    default:
        return (Form){.corners = part.type == b3_capsuleShape ? 2 : 1};
    }
}

static void code_byte(Coder* coder, uint8_t* byte, int most) {
    int value = bl_code_number(coder, *byte, most);
    if (coder->reading) {
        *byte = (uint8_t)value;
    }
}

// The face or the pair of edges that last kept two forms apart. An edge is followed by its twin.
static void code_axis(Coder* coder, b3SATCache* cache, Form a, Form b) {
    int most_a = UINT8_MAX, most_b = UINT8_MAX;
    code_byte(coder, &cache->type, b3_edgePairAxis);
    if (cache->type == b3_faceAxisA) {
        most_a = a.faces > 0 ? a.faces - 1 : 0;
    } else if (cache->type == b3_faceAxisB) {
        most_b = b.faces - 1;
    } else if (cache->type == b3_edgePairAxis) {
        most_a = a.faces > 0 ? a.edges - 2 : 2;
        most_b = b.edges - 2;
    }
    REQUIRE(coder, cache->type != b3_backsideAxis || a.faces == 0, "a hull has no back side");
    code_byte(coder, &cache->indexA, most_a);
    code_byte(coder, &cache->indexB, most_b);
    CODE(coder, cache->separation, NULL);
}

// The corners that were nearest.
static void code_simplex(Coder* coder, b3SimplexCache* cache, Form a, Form b) {
    int count = bl_code_number(coder, cache->count, 3);
    for (int i = 0; i < count; ++i) {
        code_byte(coder, cache->indexA + i, a.corners - 1);
        code_byte(coder, cache->indexB + i, b.corners - 1);
    }
    if (count > 0) {
        CODE(coder, cache->metric, NULL);
    }
    if (coder->reading) {
        cache->count = (uint16_t)count;
    }
}

static void code_cache(Coder* coder, b3ContactCache* cache, Form a, Form b) {
    bool is_triangle = a.triangles > 0;
    if (b.faces > 0 && (a.faces > 0 || is_triangle)) {
        code_axis(coder, &cache->satCache, a, b);
    } else if (a.faces > 0 || (is_triangle && b.corners == 2)) {
        code_simplex(coder, &cache->simplexCache, a, b);
    } else if (b.faces > 0) {
        // A compound's ball or capsule changes places with a hull.
        code_simplex(coder, &cache->simplexCache, b, a);
    }
}

static void code_triangles(Coder* coder, b3MeshContact* mesh, const b3Shape* other, Form a,
                           Form b) {
    CODE(coder, mesh->queryBounds, &other->aabb);
    Numbering triangles = {.count = a.triangles};
    FOR_EACH_CODED(coder, i, mesh->triangleCache.count, MAX_TRIANGLES) {
        int index = bl_code_slot(coder, &triangles,
                                 KNOWN(coder, mesh->triangleCache.data[i].triangleIndex));
        if (coder->reading) {
            b3TriangleCache blank;
            memset(&blank, 0, sizeof blank);
            blank.triangleIndex = index;
            b3Array_Push(mesh->triangleCache, blank);
        }
        code_cache(coder, &mesh->triangleCache.data[i].cache, a, b);
    }
}

static void code_manifold(Coder* coder, b3Manifold* manifold, b3Vec3 apart, Numbering* triangles) {
    CODE_SPAN(coder, manifold, normal, rollingImpulse, NULL);
    int count = 1 + bl_code_number(coder, manifold->pointCount - 1, B3_MAX_MANIFOLD_POINTS - 1);
    for (b3ManifoldPoint* point = manifold->points; point < manifold->points + count; ++point) {
        CODE(coder, point->anchorA, point > manifold->points ? &point[-1].anchorA : NULL);
        b3Vec3 from_b = b3Add(point->anchorA, apart);
        CODE(coder, point->anchorB, &from_b);
        CODE(coder, point->baseSeparation, NULL);
        CODE(coder, point->separation, &point->baseSeparation);
        CODE_SPAN(coder, point, normalImpulse, totalNormalImpulse, NULL);
        uint32_t feature = bl_code_bits(coder, point->featureId);
        int triangle =
            triangles->count > 0 ? bl_code_slot(coder, triangles, point->triangleIndex) : NONE;
        if (coder->reading) {
            point->featureId = feature, point->triangleIndex = triangle;
            manifold->pointCount = count;
        }
    }
}

// The engine would reserve room for 512 contacts of each size up to this one.
static b3Manifold* allocate_manifolds(b3World* native, int count) {
    for (int size = native->manifoldAllocators.count + 1; size <= count; ++size) {
        b3BlockAllocator empty = b3CreateBlockAllocator(size * (int)sizeof(b3Manifold), 0);
        b3Array_Push(native->manifoldAllocators, empty);
    }
    return b3AllocateManifolds(native, count);
}

void bl_code_manifolds(Coder* coder, b3Contact* contact, b3Contact* like) {
    const bl_world* world = coder->world;
    const b3Shape* other = shape_at(world, contact->shapeIdB);
    Form a = form_of(shape_at(world, contact->shapeIdA), contact->childIndex),
         b = form_of(other, 0);
    int most = 1;
    if (a.triangles > 0) {
        code_triangles(coder, &contact->meshContact, other, a, b);
        most = contact->meshContact.triangleCache.count;
    } else {
        code_cache(coder, &contact->convexContact.cache, a, b);
    }
    if (!(contact->flags & b3_contactTouchingFlag)) {
        return;
    }
    CODE(coder, contact->friction, like != NULL ? &like->friction : NULL);
    CODE_SPAN(coder, contact, restitution, tangentVelocity,
              like != NULL ? &like->restitution : NULL);

    int count = 1 + bl_code_length(coder, contact->manifoldCount - 1, most - 1);
    if (coder->reading) {
        contact->manifolds = allocate_manifolds(world->native, count);
        contact->manifoldCount = count;
    }
    b3Vec3 apart = b3Sub(sim_of(world, body_at(world, contact->edges[0].bodyId))->center,
                         sim_of(world, body_at(world, contact->edges[1].bodyId))->center);
    Numbering triangles = {.count = a.triangles};
    FOR_EACH_KNOWN(coder, i, count) {
        code_manifold(coder, contact->manifolds + i, apart, &triangles);
    }
}
