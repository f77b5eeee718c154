// Shapes, through upstream's constructors.

#pragma once

#include "engine.h"

static void label(World* world, B(ShapeId) id, Side side) {
    *PUSH(world->labels) = (Label){id, side};
}

static B(Capsule) capsule(Json form) {
    return (B(Capsule)){vector(form, "a"), vector(form, "b"), number(form, "radius")};
}

// Takes whichever of a material's values are given.
static void read_material(B(SurfaceMaterial) * material, Json shape) {
#define TAKE(field, read, key)                                                                     \
    material->field = has(shape, key) ? read(shape, key) : material->field
    TAKE(friction, number, "friction");
    TAKE(restitution, number, "restitution");
    TAKE(rollingResistance, number, "rolling_resistance");
    TAKE(BY_DIMENSION(tangentSpeed, tangentVelocity), angular, "surface_velocity");
    TAKE(userMaterialId, integer, "material_id");
#undef TAKE
}

// A shape's own material, then its extra ones.
typedef struct Palette {
    B(SurfaceMaterial) items[UINT8_MAX];
    int count;
} Palette;

// A geometry's material for each of its parts, which the caller frees.
static uint8_t* material_indices(Json form, int parts) {
    uint8_t *indices = calloc((size_t)parts, 1), *to = indices;
    EACH(index, at(form, "material_indices")) {
        *to++ = (uint8_t)atoi(index);
    }
    return indices;
}

#if DIMENSION == 2

// Where an open chain would go on, if its last segment were repeated.
static Vector beyond(Vector from, Vector to) {
    return b2Add(to, b2Sub(to, from));
}

static void create_chain(World* world, b2BodyId body, b2ShapeDef* def, Palette* palette, Json form,
                         Side side) {
    Vector* p = vectors(at(form, "points"));
    int n = count(at(form, "points"));
    bool closed = flag(form, "closed");
    uint8_t* materials = material_indices(form, n);
    for (int i = 0; i < n - !closed; ++i) {
        Vector a = p[i], b = p[(i + 1) % n];
        b2ChainSegment segment = {.segment = {a, b}};
        segment.ghost1 = closed || i > 0 ? p[(i + n - 1) % n] : beyond(b, a);
        segment.ghost2 = closed || i + 2 < n ? p[(i + 2) % n] : beyond(a, b);
        side.part = (uint32_t)i;
        def->material = palette->items[materials[i]];
        label(world, b2CreateChainSegmentShape(body, def, &segment), side);
    }
    free(p);
    free(materials);
}

static void create_geometry(World* world, b2BodyId body, b2ShapeDef* def, Palette* palette,
                            Json geometry, Side side) {
    Json form;
    if ((form = at(geometry, "ball"))) {
        label(world,
              b2CreateCircleShape(body, def,
                                  &(b2Circle){vector(form, "center"), number(form, "radius")}),
              side);
    } else if ((form = at(geometry, "capsule"))) {
        b2Capsule shape = capsule(form);
        label(world, b2CreateCapsuleShape(body, def, &shape), side);
    } else if ((form = at(geometry, "segment"))) {
        label(world,
              b2CreateSegmentShape(body, def, &(b2Segment){vector(form, "a"), vector(form, "b")}),
              side);
    } else if ((form = at(geometry, "box"))) {
        Vector half = vector(form, "half_extents");
        b2Polygon box = b2MakeOffsetRoundedBox(half.x, half.y, vector(form, "center"),
                                               rotation(form), number(form, "radius"));
        label(world, b2CreatePolygonShape(body, def, &box), side);
    } else if ((form = at(geometry, "hull"))) {
        Vector* points = vectors(at(form, "points"));
        b2Hull hull = b2ComputeHull(points, count(at(form, "points")));
        b2Polygon polygon = b2MakePolygon(&hull, number(form, "radius"));
        label(world, b2CreatePolygonShape(body, def, &polygon), side);
        free(points);
    } else {
        create_chain(world, body, def, palette, at(geometry, "chain"), side);
    }
}

#else

static b3Sphere sphere(Json form) {
    return (b3Sphere){vector(form, "center"), number(form, "radius")};
}

// A box, a cylinder or a hull, which the caller destroys.
static b3HullData* create_hull(Json geometry) {
    Json form;
    if ((form = at(geometry, "box"))) {
        Vector half = vector(form, "half_extents");
        b3BoxHull box = b3MakeTransformedBoxHull(half.x, half.y, half.z, pose(form, "center"));
        return b3CloneHull(&box.base);
    }
    if ((form = at(geometry, "cylinder"))) {
        float half = number(form, "half_height");
        b3HullData* upright = b3CreateCylinder(2.0f * half, number(form, "radius"), -half,
                                               (int)integer(form, "sides"));
        b3Transform placement = pose(form, "center");
        if (memcmp(&placement, &b3Transform_identity, sizeof placement) == 0) {
            return upright;
        }
        b3HullData* placed = b3CloneAndTransformHull(upright, placement, b3Vec3_one);
        b3DestroyHull(upright);
        return placed;
    }
    Json list = at(geometry, "hull.points");
    Vector* points = vectors(list);
    b3HullData* hull = b3CreateHull(points, count(list), 255);
    free(points);
    return hull;
}

static b3MeshData* create_mesh(World* world, Json form) {
    b3MeshDef def = {.vertices = vectors(at(form, "vertices")), .identifyEdges = true};
    def.vertexCount = count(at(form, "vertices"));
    def.triangleCount = count(at(form, "triangles"));
    int32_t* to = def.indices = malloc(3 * sizeof(int32_t) * (size_t)def.triangleCount);
    EACH(triangle, at(form, "triangles")) {
        EACH(index, triangle) {
            *to++ = atoi(index);
        }
    }
    def.materialIndices = material_indices(form, def.triangleCount);
    def.weldVertices = flag(form, "welded");
    def.useMedianSplit = flag(form, "median_split");
    def.weldTolerance = 1e-4f;
    b3MeshData* mesh = b3CreateMesh(&def, NULL, 0);
    free(def.materialIndices);
    free(def.vertices);
    free(def.indices);
    return *PUSH(world->meshes) = mesh;
}

static b3HeightFieldData* create_height_field(World* world, Json form) {
    int total = count(at(form, "heights"));
    b3HeightFieldDef def = {.scale = vector(form, "scale"),
                            .countX = (int)integer(form, "columns")};
    def.countZ = total / def.countX;
    def.globalMinimumHeight = FLT_MAX;
    def.globalMaximumHeight = -FLT_MAX;
    float* to = def.heights = malloc(sizeof(float) * (size_t)total);
    EACH(item, at(form, "heights")) {
        float height = *to++ = to_float(item);
        def.globalMinimumHeight = b3MinFloat(def.globalMinimumHeight, height);
        def.globalMaximumHeight = b3MaxFloat(def.globalMaximumHeight, height);
    }
    if (has(form, "range")) {
        def.globalMinimumHeight = to_float(first(at(form, "range")));
        def.globalMaximumHeight = to_float(next(first(at(form, "range"))));
    }
    def.materialIndices = material_indices(form, total);
    EACH(cell, at(form, "holes")) {
        def.materialIndices[atoi(cell)] = B3_HEIGHT_FIELD_HOLE;
    }
    b3HeightFieldData* field = b3CreateHeightField(&def);
    free(def.heights);
    free(def.materialIndices);
    return *PUSH(world->height_fields) = field;
}

static b3CompoundData* create_compound(World* world, Json children,
                                       const b3SurfaceMaterial* material) {
    size_t n = (size_t)count(children);
    b3CompoundDef def = {
        .capsules = calloc(n, sizeof *def.capsules),
        .hulls = calloc(n, sizeof *def.hulls),
        .meshes = calloc(n, sizeof *def.meshes),
        .spheres = calloc(n, sizeof *def.spheres),
    };
    EACH(child, children) {
        Json form;
        if ((form = at(child, "ball"))) {
            def.spheres[def.sphereCount++] = (b3CompoundSphereDef){sphere(form), *material};
        } else if ((form = at(child, "capsule"))) {
            def.capsules[def.capsuleCount++] = (b3CompoundCapsuleDef){capsule(form), *material};
        } else if ((form = at(child, "mesh"))) {
            def.meshes[def.meshCount++] = (b3CompoundMeshDef){
                create_mesh(world, form), b3Transform_identity, b3Vec3_one, material, 1};
        } else {
            def.hulls[def.hullCount++] =
                (b3CompoundHullDef){create_hull(child), b3Transform_identity, *material};
        }
    }
    b3CompoundData* compound = b3CreateCompound(&def);
    for (int i = 0; i < def.hullCount; ++i) {
        b3DestroyHull((b3HullData*)def.hulls[i].hull);
    }
    free(def.capsules);
    free(def.hulls);
    free(def.meshes);
    free(def.spheres);
    return *PUSH(world->compounds) = compound;
}

static void create_geometry(World* world, b3BodyId body, b3ShapeDef* def, Palette* palette,
                            Json geometry, Side side) {
    Json form;
    b3ShapeId id;
    def->materials = palette->items;
    def->materialCount = palette->count;
    if ((form = at(geometry, "ball"))) {
        b3Sphere shape = sphere(form);
        id = b3CreateSphereShape(body, def, &shape);
    } else if ((form = at(geometry, "capsule"))) {
        b3Capsule shape = capsule(form);
        id = b3CreateCapsuleShape(body, def, &shape);
    } else if ((form = at(geometry, "mesh"))) {
        id = b3CreateMeshShape(body, def, create_mesh(world, form), b3Vec3_one);
    } else if ((form = at(geometry, "height_field"))) {
        id = b3CreateHeightFieldShape(body, def, create_height_field(world, form));
    } else if ((form = at(geometry, "compound"))) {
        id = b3CreateCompoundShape(
            body, def, create_compound(world, at(form, "children"), &def->baseMaterial));
    } else {
        b3HullData* hull = create_hull(geometry);
        id = b3CreateHullShape(body, def, hull);
        b3DestroyHull(hull);
    }
    label(world, id, side);
}

#endif

static B(Filter) filter(Json shape) {
    Json bits = at(shape, "filter");
    return (B(Filter)){integer(bits, "category_bits"), integer(bits, "mask_bits"),
                       atoi(at(bits, "group"))};
}

// Leaves the body's mass as it was.
static void create_shape(World* world, uint64_t entity, uint32_t shape_index, Json shape) {
    B(ShapeDef) def = B(DefaultShapeDef)();
    read_material(&def.BY_DIMENSION(material, baseMaterial), shape);
    Palette palette = {{def.BY_DIMENSION(material, baseMaterial)}, 1};
    EACH(material, at(shape, "extra_materials")) {
        read_material(palette.items + palette.count++, material);
    }
    def.density = number(shape, "density");
    def.filter = filter(shape);
    def.isSensor = flag(shape, "sensor");
    def.enableContactEvents = flag(shape, "contact_events");
    def.enableHitEvents = flag(shape, "hit_events");
    def.enableSensorEvents = flag(shape, "sensor_events");
    def.updateBodyMass = false;
    create_geometry(world, world->bodies.items[entity].id, &def, &palette, at(shape, "geometry"),
                    (Side){entity, shape_index, 0});
}

static void configure_shape(B(ShapeId) id, Json change) {
    B(SurfaceMaterial) material = B(Shape_GetSurfaceMaterial)(id);
    read_material(&material, change);
    B(Shape_SetSurfaceMaterial)(id, BY_DIMENSION(&material, material));
    if (has(change, "density")) {
        B(Shape_SetDensity)(id, number(change, "density"), true);
    }
    if (has(change, "filter")) {
        BY_DIMENSION(b2Shape_SetFilter(id, filter(change)),
                     b3Shape_SetFilter(id, filter(change), true));
    }
}

static void destroy_shape(B(ShapeId) id, Json command) {
    (void)command;
    B(DestroyShape)(id, false);
}

static void apply_wind(B(ShapeId) id, Json wind) {
    Vector velocity = vector(wind, "velocity");
    float drag = number(wind, "drag"), lift = number(wind, "lift");
#if DIMENSION == 2
    b2Shape_ApplyWind(id, velocity, drag, lift, true);
#else
    float max_speed = has(wind, "max_speed") ? number(wind, "max_speed") : FLT_MAX;
    b3Shape_ApplyWind(id, velocity, drag, lift, max_speed, true);
#endif
}

// Acts on the shape that a command names, or else on all of its body's. A chain is one shape per
// segment.
static void with_shape(World* world, Json command, void (*act)(B(ShapeId), Json)) {
    uint64_t entity = integer(command, "entity"), shape_index = integer(command, "shape_index");
    for (size_t i = 0; i < world->labels.size; ++i) {
        Label known = world->labels.items[i];
        bool is_meant = known.side.shape_index == shape_index || !has(command, "shape_index");
        if (known.side.entity == entity && is_meant && B(Shape_IsValid)(known.id)) {
            act(known.id, command);
        }
    }
}
