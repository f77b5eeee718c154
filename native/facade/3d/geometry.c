// Box3D's geometry. A world borrows every hull, mesh, height field and compound.

#include "engine.h"

// A walk of a mesh's tree has a stack of 256 nodes, and does not check it.
#define MAX_MESH_HEIGHT 250

// Any smaller cap makes b3CreateHull simplify, which is where it breaks.
#define NO_VERTEX_CAP 255

// A compound finds its equal hulls by their hashes. Box3D's is the same for most boxes at
// whole-number offsets, which made it compare each with every other.
static b3HullData* rehashed(b3HullData* hull) {
    uint64_t hash = 0;
    for (int at = 0; hull != NULL && at + 4 <= hull->byteCount; at += 4) {
        uint32_t word;
        memcpy(&word, (const char*)hull + at, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15u;
    }
    if (hull != NULL) {
        hull->hash = (uint32_t)(hash >> 32) | 1;
    }
    return hull;
}

static b3HullData* create_box(const bl_recipe* recipe) {
    const float* half = recipe->size;
    b3BoxHull box =
        b3MakeTransformedBoxHull(half[0], half[1], half[2], transform_in(&recipe->pose));
    return memcpy(b3Alloc(sizeof box), &box, sizeof box);
}

static b3HullData* create_cylinder(const bl_recipe* recipe) {
    static const bl_pose identity = {.rotation = {0.0f, 0.0f, 0.0f, 1.0f}};
    float radius = recipe->size[0], half_height = recipe->size[1];
    b3HullData* upright =
        b3CreateCylinder(2.0f * half_height, radius, -half_height, recipe->columns);
    if (upright == NULL || memcmp(&recipe->pose, &identity, sizeof identity) == 0) {
        return upright;
    }
    b3HullData* placed = b3CloneAndTransformHull(upright, transform_in(&recipe->pose), b3Vec3_one);
    b3DestroyHull(upright);
    return placed;
}

// By b3CreateMesh's own measure. It refuses a mesh without any, but leaks its copy of the input.
static bool has_area(const bl_recipe* mesh) {
    const b3Vec3* vertices = mesh->items;
    for (int i = 0; i < mesh->index_count; i += 3) {
        const uint32_t* corners = mesh->indices + i;
        b3Vec3 a = vertices[corners[0]], b = vertices[corners[1]], c = vertices[corners[2]];
        float area = 0.5f * b3Length(b3Cross(b3Sub(b, a), b3Sub(c, a)));
        if (area >= 0.01f * B3_LINEAR_SLOP * B3_LINEAR_SLOP) {
            return true;
        }
    }
    return false;
}

static b3MeshData* create_mesh(const bl_recipe* recipe) {
    b3MeshDef def = {.vertices = (b3Vec3*)recipe->items,
                     .vertexCount = recipe->item_count,
                     .indices = (int32_t*)recipe->indices,
                     .triangleCount = recipe->index_count / 3,
                     .materialIndices = (uint8_t*)recipe->materials,
                     .useMedianSplit = recipe->median_split,
                     .identifyEdges = true};
    b3MeshData* mesh = has_area(recipe) ? b3CreateMesh(&def, NULL, 0) : NULL;
    if (mesh != NULL && mesh->treeHeight > MAX_MESH_HEIGHT) {
        b3DestroyMesh(mesh);
        return NULL;
    }
    return mesh;
}

static b3HeightFieldData* create_height_field(const bl_recipe* recipe) {
    b3HeightFieldDef def = {.heights = (float*)recipe->items,
                            .scale = vec_in(recipe->size),
                            .countX = recipe->columns,
                            .countZ = recipe->item_count / recipe->columns,
                            .globalMinimumHeight = recipe->range[0],
                            .globalMaximumHeight = recipe->range[1]};
    for (int i = 0; i < recipe->item_count; ++i) {
        def.globalMinimumHeight = b3MinFloat(def.globalMinimumHeight, def.heights[i]);
        def.globalMaximumHeight = b3MaxFloat(def.globalMaximumHeight, def.heights[i]);
    }
    size_t cells = (size_t)(def.countX - 1) * (size_t)(def.countZ - 1);
    def.materialIndices = b3AllocZeroed(cells);
    if (recipe->materials != NULL) {
        memcpy(def.materialIndices, recipe->materials, cells);
    }
    for (int i = 0; i < recipe->index_count; ++i) {
        def.materialIndices[recipe->indices[i]] = B3_HEIGHT_FIELD_HOLE;
    }
    b3HeightFieldData* grid = b3CreateHeightField(&def);
    b3Free(def.materialIndices, cells);
    // Heights are rounded down and the bounds are not. Only the range's own lowest is kept exactly.
    float lowest = grid->scale.y * grid->minHeight, step = grid->scale.y * grid->heightScale;
    grid->aabb.lowerBound.y = b3MaxFloat(lowest, grid->aabb.lowerBound.y - step);
    return grid;
}

// The order in which Box3D numbers a compound's children.
enum { CAPSULES, HULLS, MESHES, SPHERES, CLASS_COUNT };

static int class_of(const bl_geometry* child) {
    switch (child->kind) {
    case BL_CAPSULE:
        return CAPSULES;
    case BL_BALL:
        return SPHERES;
    default:
        return child->built->kind == BL_MESH ? MESHES : HULLS;
    }
}

static b3Capsule capsule_in(const bl_geometry* capsule) {
    return (b3Capsule){vec_in(capsule->a), vec_in(capsule->b), capsule->radius};
}

// Every child has the same zeroed material, padding included, so the compound ends up with one.
// Box3D would collide every convex child with the first of several.
static b3CompoundData* create_compound(const bl_recipe* recipe, int32_t* parts) {
    static const b3SurfaceMaterial material;
    const bl_geometry* children = recipe->items;
    size_t count = (size_t)recipe->item_count;
    b3CompoundDef def = {.capsules = b3AllocZeroed(count * sizeof *def.capsules),
                         .hulls = b3AllocZeroed(count * sizeof *def.hulls),
                         .meshes = b3AllocZeroed(count * sizeof *def.meshes),
                         .spheres = b3AllocZeroed(count * sizeof *def.spheres)};

    for (int class = 0; class < CLASS_COUNT; ++class) {
        for (size_t i = 0; i < count; ++i) {
            const bl_geometry* child = children + i;
            if (class_of(child) != class) {
                continue;
            }
            *parts++ = (int32_t)i;
            if (class == CAPSULES) {
                def.capsules[def.capsuleCount++].capsule = capsule_in(child);
            } else if (class == SPHERES) {
                def.spheres[def.sphereCount++].sphere =
                    (b3Sphere){vec_in(child->pose.position), child->radius};
            } else if (class == MESHES) {
                def.meshes[def.meshCount++] = (b3CompoundMeshDef){
                    child->built->data, b3Transform_identity, b3Vec3_one, &material, 1};
            } else {
                def.hulls[def.hullCount].hull = child->built->data;
                def.hulls[def.hullCount++].transform = b3Transform_identity;
            }
        }
    }
    b3CompoundData* compound = b3CreateCompound(&def);

    b3Free(def.capsules, count * sizeof *def.capsules);
    b3Free(def.hulls, count * sizeof *def.hulls);
    b3Free(def.meshes, count * sizeof *def.meshes);
    b3Free(def.spheres, count * sizeof *def.spheres);
    return compound;
}

static void* create(const bl_recipe* recipe, int32_t* parts) {
    switch (recipe->kind) {
    case BL_HULL:
        return rehashed(b3CreateHull(recipe->items, recipe->item_count, NO_VERTEX_CAP));
    case BL_BOX_HULL:
        return rehashed(create_box(recipe));
    case BL_CYLINDER:
        return rehashed(create_cylinder(recipe));
    case BL_MESH:
        return create_mesh(recipe);
    case BL_HEIGHT_FIELD:
        return create_height_field(recipe);
    default:
        return create_compound(recipe, parts);
    }
}

bl_built* bl_built_create(const bl_recipe* recipe) {
    size_t parts = recipe->kind == BL_COMPOUND ? (size_t)recipe->item_count : 0;
    bl_built* built = malloc(sizeof *built + parts * sizeof *built->parts);
    if (built == NULL || (built->data = create(recipe, built->parts)) == NULL) {
        free(built);
        return NULL;
    }
    built->kind = recipe->kind;
    return built;
}

void bl_built_destroy(bl_built* built) {
    switch (built->kind) {
    case BL_MESH:
        b3DestroyMesh(built->data);
        break;
    case BL_HEIGHT_FIELD:
        b3DestroyHeightField(built->data);
        break;
    case BL_COMPOUND:
        b3DestroyCompound(built->data);
        break;
    default:
        b3DestroyHull(built->data);
    }
    free(built);
}

b3ShapeId bl_attach(b3BodyId body, b3ShapeDef* def, const bl_geometry* geometry) {
    if (geometry->kind == BL_BALL) {
        b3Sphere sphere = {vec_in(geometry->pose.position), geometry->radius};
        return b3CreateSphereShape(body, def, &sphere);
    }
    if (geometry->kind == BL_CAPSULE) {
        b3Capsule capsule = capsule_in(geometry);
        return b3CreateCapsuleShape(body, def, &capsule);
    }
    const bl_built* built = geometry->built;
    if (built->kind == BL_HULL || built->kind == BL_BOX_HULL || built->kind == BL_CYLINDER) {
        return b3CreateHullShape(body, def, built->data);
    }

    // Sensors and explosions take any shape for a convex one, and would read points that it lacks.
    def->enableSensorEvents = false;
    def->explosionScale = 0.0f;
    switch (built->kind) {
    case BL_MESH:
        return b3CreateMeshShape(body, def, built->data, b3Vec3_one);
    case BL_HEIGHT_FIELD:
        return b3CreateHeightFieldShape(body, def, built->data);
    default:
        return b3CreateCompoundShape(body, def, built->data);
    }
}
