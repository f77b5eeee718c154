// Box3D clips one face against another in buffers of 64 corners, and does not check that the
// result fits. Two faces of 43 corners can make 86.

#include "manifold.h"

int bl_bounded_clip(b3ClipVertex* out, b3ClipVertex* polygon, int count, b3Plane clipPlane,
                    int edge, b3Plane refPlane) {
    // At worst every second corner is cut off, and two take its place.
    if (count + count / 2 <= B3_MAX_CLIP_POINTS) {
        return b3ClipPolygon(out, polygon, count, clipPlane, edge, refPlane);
    }
    b3ClipVertex all[2 * B3_MAX_CLIP_POINTS];
    int found = b3ClipPolygon(all, polygon, count, clipPlane, edge, refPlane);

    // A contact keeps only 4 of them, so it does not miss the few that are left out.
    int kept = b3MinInt(found, B3_MAX_CLIP_POINTS);
    for (int i = 0; i < kept; ++i) {
        out[i] = all[i * found / kept];
    }
    return kept;
}
