// Upstream's contacts between hulls, with a quicker way to the faces and edges that matter.
//
// It tries each edge of one hull against each of the other, and measures the few pairs that pass a
// test. Here its test is put to 8 pairs at a time, and its own search is then run on each pair that
// has passed, alone and in its order. The corner that lies deepest under a face is likewise sought
// for 8 faces at a time.

#include "../spread.h"
#include "ctz.h"
#include "manifold.h"

static b3EdgeQuery query_edges(const b3HullData* a, const b3HullData* b, b3Transform b_to_a);
static b3FaceQuery query_faces(const b3HullData* a, const b3HullData* b, b3Transform b_to_a);

// clang-format off
// The first word of the first argument tells upstream's definition from a call.
#define b3QueryEdgeDirections(first, ...) EDGES_##first, __VA_ARGS__)
#define EDGES_const upstream_query_edges(const
#define EDGES_hullA query_edges(hullA
#define b3QueryFaceDirections(first, ...) FACES_##first, __VA_ARGS__)
#define FACES_const upstream_query_faces(const
#define FACES_hullA query_faces(hullA
#define FACES_hullB query_faces(hullB
// clang-format on

#include <convex_manifold.c>

// A hull counts its half edges in a byte, and likewise its corners and faces.
enum { MAX_GROUPS = 128 / LANES, MAX_HULL_BYTES = 12 * 1024 };

typedef struct Edge {
    b3Vec3 along, normals[2];
} Edge;

static Edge edge_of(const b3HullData* hull, int index) {
    const b3HullHalfEdge* halves = b3GetHullEdges(hull) + index;
    const b3Vec3* points = b3GetHullPoints(hull);
    const b3Plane* planes = b3GetHullPlanes(hull);
    return (Edge){b3Sub(points[halves[1].origin], points[halves[0].origin]),
                  {planes[halves[0].face].normal, planes[halves[1].face].normal}};
}

#define WHOLE_EDGE ((Span){0, WORDS_OF(Edge)})

BL_INLINE uint32_t passes(const Column* columns, int lane, Edge other) {
    Edge edge;
    take_lane(&edge, columns, lane, WHOLE_EDGE);
    return -(uint32_t)b3IsMinkowskiFace(edge.normals[0], edge.normals[1], edge.along,
                                        other.normals[0], other.normals[1], b3Neg(other.along));
}

// A copy of a hull, which can be made to show one of its edges.
typedef union View {
    b3HullData hull;
    char bytes[MAX_HULL_BYTES];
} View;

static const b3HullData* show_edge(View* view, const b3HullData* hull, int index) {
    view->hull.edgeOffset = hull->edgeOffset + index * (int)sizeof(b3HullHalfEdge);
    view->hull.edgeCount = 2;
    return &view->hull;
}

INLINES_ALL static b3EdgeQuery query_edges(const b3HullData* a, const b3HullData* b,
                                           b3Transform b_to_a) {
    int groups = (a->edgeCount / 2 + LANES - 1) / LANES;
    if (!CAN_SPREAD || groups > MAX_GROUPS ||
        b3MaxInt(a->byteCount, b->byteCount) > MAX_HULL_BYTES) {
        return upstream_query_edges(a, b, b_to_a);
    }
    // A spare lane is left zero, which never passes.
    Column edges[MAX_GROUPS][WORDS_OF(Edge)];
    memset(edges, 0, groups * sizeof *edges);
    for (int i = 0; i < a->edgeCount / 2; ++i) {
        Edge edge = edge_of(a, 2 * i);
        put_lane(&edge, edges[i / LANES], i % LANES, WHOLE_EDGE);
    }
    View view_a, view_b;
    memcpy(&view_a, a, a->byteCount);
    memcpy(&view_b, b, b->byteCount);

    b3EdgeQuery best = {.separation = -FLT_MAX, .indexA = B3_NULL_INDEX, .indexB = B3_NULL_INDEX};
    b3Matrix3 turn = b3MakeMatrixFromQuat(b_to_a.q);
    for (int in_b = 0; in_b < b->edgeCount; in_b += 2) {
        Edge own = edge_of(b, in_b);
        Edge other = {b3MulMV(turn, own.along),
                      {b3MulMV(turn, own.normals[0]), b3MulMV(turn, own.normals[1])}};
        for (int group = 0; group < groups; ++group) {
            Column passed;
            FOR_EACH_LANE(lane) {
                passed.bits[lane] = passes(edges[group], lane, other);
            }
            for (int lanes = _mm256_movemask_ps(passed.all); lanes != 0; lanes &= lanes - 1) {
                int in_a = 2 * (LANES * group + (int)b3CTZ32(lanes));
                float found = upstream_query_edges(show_edge(&view_a, a, in_a),
                                                   show_edge(&view_b, b, in_b), b_to_a)
                                  .separation;
                if (found > best.separation) {
                    best = (b3EdgeQuery){.separation = found, .indexA = in_a, .indexB = in_b};
                }
            }
        }
    }
    return best;
}

#define WHOLE_PLANE ((Span){0, WORDS_OF(b3Plane)})

BL_INLINE b3Plane plane_of(const Column* columns, int lane) {
    b3Plane plane;
    take_lane(&plane, columns, lane, WHOLE_PLANE);
    return plane;
}

BL_INLINE void move_plane(Column* columns, int lane, b3Transform transform) {
    b3Plane moved = b3TransformPlane(transform, plane_of(columns, lane));
    put_lane(&moved, columns, lane, WHOLE_PLANE);
}

BL_INLINE float depth_under(const Column* planes, int lane, b3Vec3 corner) {
    return b3Dot(b3Neg(plane_of(planes, lane).normal), corner);
}

INLINES_ALL static b3FaceQuery query_faces(const b3HullData* a, const b3HullData* b,
                                           b3Transform b_to_a) {
    if (!CAN_SPREAD) {
        return upstream_query_faces(a, b, b_to_a);
    }
    b3Transform a_to_b = b3InvertTransform(b_to_a);
    const b3Vec3* corners = b3GetHullPoints(b);
    b3FaceQuery best = {.separation = -FLT_MAX, .faceIndex = UINT8_MAX, .vertexIndex = UINT8_MAX};
    for (int first = 0; first < a->faceCount; first += LANES) {
        // A spare lane repeats the last face.
        float* faces[LANES];
        for (int lane = 0; lane < LANES; ++lane) {
            faces[lane] = (float*)(b3GetHullPlanes(a) + b3MinInt(first + lane, a->faceCount - 1));
        }
        Column planes[WORDS_OF(b3Plane)], depths;
        read_columns(planes, faces, WHOLE_PLANE);
        FOR_EACH_LANE(lane) {
            move_plane(planes, lane, a_to_b);
        }
        Lanes greatest = _mm256_set1_ps(-FLT_MAX), deepest = _mm256_set1_ps(B3_NULL_INDEX);
        for (int corner = 0; corner < b->vertexCount; ++corner) {
            FOR_EACH_LANE(lane) {
                depths.number[lane] = depth_under(planes, lane, corners[corner]);
            }
            Lanes is_deeper = _mm256_cmp_ps(depths.all, greatest, _CMP_GT_OQ);
            greatest = choose(is_deeper, depths.all, greatest);
            deepest = choose(is_deeper, _mm256_set1_ps((float)corner), deepest);
        }
        for (int lane = 0; lane < b3MinInt(LANES, a->faceCount - first); ++lane) {
            int corner = (int)(Column){deepest}.number[lane];
            float found = b3PlaneSeparation(plane_of(planes, lane), corners[corner]);
            if (found > best.separation) {
                best.separation = found;
                best.faceIndex = (uint8_t)(first + lane), best.vertexIndex = (uint8_t)corner;
            }
        }
    }
    return best;
}
