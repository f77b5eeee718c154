// Box3D picks the children of a compound to test by the form's bounds in the query's frame, not the
// compound's, and so misses them unless the two frames agree.

#include "box3d/collision.h"
#include "box3d/constants.h"
#include "shape.h"

bool bl_compound_overlap(const b3CompoundData* compound, b3Transform pose,
                         const b3ShapeProxy* form) {
    b3Vec3 points[B3_MAX_SHAPE_CAST_POINTS];
    b3ShapeProxy local = b3MakeLocalProxy(form, pose, points);
    return b3OverlapCompound(compound, b3Transform_identity, &local);
}
