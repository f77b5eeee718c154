// Editing shapes, and the one-way rule.

#include "state/changes.h"

// The cosine of the widest angle between a one-way direction and a solid contact's normal.
#define ONE_WAY_COSINE 0.5f

static B(Filter) filter_in(const bl_shape_def* def) {
    return (B(Filter)){def->category_bits, def->mask_bits, def->group};
}

static void set_materials(B(Shape) * shape, const bl_shape_def* def) {
    B(SurfaceMaterial)* to = materials_of(shape);
    for (int i = 0; i <= def->extra_count; ++i, ++to) {
        const bl_material* from = i == 0 ? &def->material : def->extra_materials + i - 1;
        to->friction = from->friction;
        to->restitution = from->restitution;
        to->rollingResistance = from->rolling_resistance;
        to->userMaterialId = from->id;
        set_surface_velocity(to, from->surface_velocity);
    }
}

// A sensor knows a visitor by slot and generation, and a generation has 16 bits. A slot that is
// reused 65,536 times between two steps would pass for the shape that it held before them.
static void keep_generation_fresh(const bl_world* world, B(Shape) * shape, bl_tag* tag) {
    if (tag->reused_in_step != world->steps + 1) {
        tag->reused_in_step = world->steps + 1;
        tag->stepped_generation = (uint16_t)(shape->generation - 1);
    } else if (shape->generation == tag->stepped_generation) {
        shape->generation += 1;
    }
}

int bl_shape_create(bl_world* world, int body, const bl_side* side, const bl_shape_def* def,
                    const bl_geometry* geometry) {
    Vec one_way = vec_in(def->one_way);
    B(ShapeDef) native = B(DefaultShapeDef)();
    native.density = def->density;
    native.filter = filter_in(def);
    native.isSensor = def->sensor;
    native.enableContactEvents = def->contact_events;
    native.enableHitEvents = def->hit_events;
    native.enableSensorEvents = def->sensor_events;
    native.enablePreSolveEvents = B(Dot)(one_way, one_way) > 0.0f;
    native.updateBodyMass = false;
    reserve_materials(&native, 1 + def->extra_count);
    int index = bl_attach(body_id(world, body), &native, geometry).index1 - 1;
    if (index == NONE) {
        return NONE;
    }

    B(Shape)* shape = shape_at(world, index);
    set_materials(shape, def);
    bl_fit_tags(world);
    bl_touch_shape(world, index);
    bl_note_lengths(world);
    bl_tag* tag = tag_at(world, index);
    tag->side = *side;
    bool is_compound = geometry->kind == BL_BUILT && geometry->built->kind == BL_COMPOUND;
    tag->parts = is_compound ? geometry->built->parts : NULL;
    vec_out(tag->one_way, one_way);
    keep_generation_fresh(world, shape, tag);
#if BL_DIMENSION == 3
    // Box3D never looks for the first pairs of a compound, so what rests inside it would stay so.
    if (is_compound && shape->proxyKey != NONE) {
        b3BufferMove(&world->native->broadPhase, shape->proxyKey);
    }
#endif
    bl_shape_placed(world, shape);
    return index;
}

void bl_shape_destroy(bl_world* world, int shape) {
    bl_touch_shape(world, shape);
    bl_sensors_forget(world, shape_at(world, shape));
    B(DestroyShape)(shape_id(world, shape), false);
    bl_note_lengths(world);
}

void bl_shape_configure(bl_world* world, int index, const bl_shape_def* def) {
    B(World)* native = world->native;
    B(Shape)* shape = shape_at(world, index);
    B(Shape_SetDensity)(shape_id(world, index), def->density, false);
    set_materials(shape, def);
    FOR_EACH_EDGE(Contact, contact, native->contacts,
                  body_at(world, shape->bodyId)->headContactKey) {
        if (contact->shapeIdA == index || contact->shapeIdB == index) {
            bl_touch_contact(world, contact->contactId);
            stop_recycling(native, contact);
        }
    }
    set_filter(shape_id(world, index), filter_in(def));
    bl_widen_reach(world, body_at(world, shape->bodyId));
    bl_shape_placed(world, shape);
}

void bl_shape_apply_wind(bl_world* world, int index, const bl_wind* wind) {
    // Box2D would read the velocity of a disabled body through a null pointer.
    if (body_at(world, shape_at(world, index)->bodyId)->setIndex == B(_awakeSet)) {
        apply_wind(shape_id(world, index), wind);
    }
}

// Whether a shape is solid to a contact whose normal points out of it along `outward`.
bool bl_shape_blocks(const bl_world* world, int index, Vec outward) {
    const B(Shape)* shape = shape_at(world, index);
    if (!shape->enablePreSolveEvents) {
        return true;
    }
    Rot turn = sim_of(world, body_at(world, shape->bodyId))->transform.q;
    Vec solid_side = B(RotateVector)(turn, vec_in(tag_at(world, index)->one_way));
    return B(Dot)(solid_side, outward) > ONE_WAY_COSINE;
}

// Runs on worker threads, and only reads.
bool bl_pre_solve(B(ShapeId) a, B(ShapeId) b, B(Pos) point, Vec normal, void* world) {
    (void)point;
    // Box3D may swap a compound's child to side B, and then passes the normal from B to A.
    if (tag_at(world, b.index1 - 1)->parts != NULL) {
        normal = B(Neg)(normal);
    }
    return bl_shape_blocks(world, a.index1 - 1, normal) &&
           bl_shape_blocks(world, b.index1 - 1, B(Neg)(normal));
}
