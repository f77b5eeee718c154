// Reading events and contacts, under the caller's names for the shapes.

#include "engine.h"

static B(Contact) * contact_at(const bl_world* world, B(ContactId) id) {
    return world->native->contacts.data + id.index1 - 1;
}

// A destroyed shape keeps its tag until another is created in its slot.
static bl_contact sides(const bl_world* world, uint32_t kind, int shape_a, int shape_b, int child) {
    const bl_tag* tag = tag_at(world, shape_a);
    bl_contact out = {.a = tag->side, .b = tag_at(world, shape_b)->side, .kind = kind};
    if (tag->parts != NULL) {
        out.a.part = (uint32_t)tag->parts[child];
    }
    return out;
}

#define CONTACT_EVENT(world, kind, event)                                                          \
    sides(world, kind, (event).shapeIdA.index1 - 1, (event).shapeIdB.index1 - 1,                   \
          child_of(contact_at(world, (event).contactId)))

// A sensor's own generation is left out, since its ends are read before its slot is reused.
static uint64_t overlap_key(int sensor, int visitor, uint16_t generation) {
    return (uint64_t)sensor << 40 | (uint64_t)visitor << 16 | generation;
}

#define EVENT_KEY(event)                                                                           \
    overlap_key((event).sensorShapeId.index1 - 1, (event).visitorShapeId.index1 - 1,               \
                (event).visitorShapeId.generation)

// Anchors are measured from the centres of mass, which have moved since unless they are static.
static void locate(const bl_world* world, const B(Contact) * contact, const B(Manifold) * manifold,
                   const B(ManifoldPoint) * point, bl_contact* out) {
    const B(Body)* a = body_at(world, contact->edges[0].bodyId);
    const B(Body)* b = body_at(world, contact->edges[1].bodyId);
    Vec on_a = B(Add)(sim_of(world, a)->center, point->anchorA);
    Vec on_b = B(Add)(sim_of(world, b)->center, point->anchorB);
    vec_out(out->point, a->type == B(_staticBody)   ? on_a
                        : b->type == B(_staticBody) ? on_b
                                                    : B(Lerp)(on_a, on_b, 0.5f));
    vec_out(out->normal, manifold->normal);
    out->penetration = 0.0f - point->separation;
    out->impulse = step_impulse(point);
}

// A begin event has only ids. The rest is the contact's deepest point and its fastest approach.
static void describe_begin(const bl_world* world, B(Contact) * contact, bl_contact* out) {
    int count;
    const B(Manifold)* manifolds = manifolds_of(world->native, contact, &count);
    float deepest = FLT_MAX;
    for (const B(Manifold)* manifold = manifolds; count-- > 0; ++manifold) {
        for (int i = 0; i < manifold->pointCount; ++i) {
            const B(ManifoldPoint)* point = manifold->points + i;
            if (point->separation < deepest) {
                deepest = point->separation;
                locate(world, contact, manifold, point, out);
            }
            if (-point->normalVelocity > out->speed) {
                out->speed = -point->normalVelocity;
            }
        }
    }
}

static void write_step_events(const bl_world* world, bl_contact* out) {
    const B(World)* native = world->native;
    for (int i = 0; i < native->contactBeginEvents.count; ++i, ++out) {
        B(ContactBeginTouchEvent) event = native->contactBeginEvents.data[i];
        *out = CONTACT_EVENT(world, BL_BEGIN, event);
        describe_begin(world, contact_at(world, event.contactId), out);
    }
    for (int i = 0; i < native->sensorBeginEvents.count; ++i, ++out) {
        B(SensorBeginTouchEvent) event = native->sensorBeginEvents.data[i];
        B(ShapeId) sensor = event.sensorShapeId, visitor = event.visitorShapeId;
        *out = sides(world, BL_SENSOR_BEGIN, sensor.index1 - 1, visitor.index1 - 1, 0);
        out->key = EVENT_KEY(event);
    }
    for (int i = 0; i < native->contactHitEvents.count; ++i, ++out) {
        B(ContactHitEvent) event = native->contactHitEvents.data[i];
        *out = CONTACT_EVENT(world, BL_HIT, event);
        vec_out(out->point, event.point);
        vec_out(out->normal, event.normal);
        out->speed = event.approachSpeed;
    }
    for (int i = 0; i < native->jointEvents.count; ++i, ++out) {
        uint64_t joint = (uint64_t)native->jointEvents.data[i].jointId.index1 - 1;
        *out = (bl_contact){.key = joint, .kind = BL_JOINT_THRESHOLD};
    }
}

int bl_read_events(bl_world* world, int stepped, bl_contact* out, int capacity) {
    B(World)* native = world->native;
    // Ends are double-buffered, and a step finishes by switching to the other buffer.
    int buffer = stepped ? 1 - native->endEventArrayIndex : native->endEventArrayIndex;
    int count = native->contactEndEvents[buffer].count + native->sensorEndEvents[buffer].count;
    if (stepped) {
        count += native->contactBeginEvents.count + native->sensorBeginEvents.count +
                 native->contactHitEvents.count + native->jointEvents.count;
    }
    if (count > capacity) {
        return count;
    }

    for (int i = 0; i < native->contactEndEvents[buffer].count; ++i) {
        *out++ = CONTACT_EVENT(world, BL_END, native->contactEndEvents[buffer].data[i]);
    }
    for (int i = 0; i < native->sensorEndEvents[buffer].count; ++i) {
        B(SensorEndTouchEvent) event = native->sensorEndEvents[buffer].data[i];
        *out++ = (bl_contact){.key = EVENT_KEY(event), .kind = BL_SENSOR_END};
    }
    native->contactEndEvents[buffer].count = 0;
    native->sensorEndEvents[buffer].count = 0;
    if (stepped) {
        write_step_events(world, out);
    }
    return count;
}

static bl_contact sides_of(const bl_world* world, const B(Contact) * contact) {
    return sides(world, BL_BEGIN, contact->shapeIdA, contact->shapeIdB, child_of(contact));
}

int bl_read_pairs(const bl_world* world, bl_contact* out, int capacity) {
    const uint32_t begun = B(_contactTouchingFlag) | B(_contactEnableContactEvents);
    int count = 0;
    for (int i = 0; i < world->native->contacts.count; ++i) {
        const B(Contact)* contact = world->native->contacts.data + i;
        if (contact->contactId == i && (contact->flags & begun) == begun && count++ < capacity) {
            *out++ = sides_of(world, contact);
        }
    }
    return count;
}

int bl_read_overlaps(const bl_world* world, bl_contact* out, int capacity) {
    int count = 0;
    for (int i = 0; i < world->native->sensors.count; ++i) {
        const B(Sensor)* sensor = world->native->sensors.data + i;
        for (int j = 0; j < sensor->overlaps2.count; ++j) {
            B(Visitor) visitor = sensor->overlaps2.data[j];
            if (is_present(world, visitor) && count++ < capacity) {
                *out = sides(world, BL_SENSOR_BEGIN, sensor->shapeId, visitor.shapeId, 0);
                out++->key = overlap_key(sensor->shapeId, visitor.shapeId, visitor.generation);
            }
        }
    }
    return count;
}

int bl_read_points(const bl_world* world, int body, bl_contact* out, int capacity) {
    int count = 0;
    FOR_EACH_EDGE(Contact, contact, world->native->contacts, body_at(world, body)->headContactKey) {
        int left;
        for (const B(Manifold)* manifold = manifolds_of(world->native, contact, &left); left-- > 0;
             ++manifold) {
            for (int i = 0; i < manifold->pointCount; ++i) {
                if (count++ < capacity) {
                    *out = sides_of(world, contact);
                    locate(world, contact, manifold, manifold->points + i, out++);
                }
            }
        }
    }
    return count;
}
