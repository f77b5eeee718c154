// Box3D goes through every cell of a height field that lies under a form, those beyond the grid's
// edge too, which for a form of a million cells across never ends. Here such a form is put to the
// engine's tests against the triangles that exist, one by one.

#include "box3d/collision.h"
#include "box3d/constants.h"
#include "shape.h"

// A form that is no wider than this many cells takes upstream's own path.
#define MAX_CELLS_ACROSS 1024.0f

void bl_grid_query(const b3HeightFieldData* grid, b3AABB box, b3MeshQueryFcn* visit,
                   void* context) {
    b3Vec3 *lower = &box.lowerBound, *upper = &box.upperBound, cell = grid->scale;
    lower->x = b3MaxFloat(-cell.x, lower->x);
    lower->z = b3MaxFloat(-cell.z, lower->z);
    upper->x = b3MinFloat(cell.x * (float)grid->columnCount, upper->x);
    upper->z = b3MinFloat(cell.z * (float)grid->rowCount, upper->z);
    if (lower->x <= upper->x && lower->z <= upper->z) {
        b3QueryHeightField(grid, box, visit, context);
    }
}

static bool is_wide(const b3HeightFieldData* grid, b3AABB box) {
    b3Vec3 size = b3Sub(box.upperBound, box.lowerBound);
    return size.x > MAX_CELLS_ACROSS * grid->scale.x || size.z > MAX_CELLS_ACROSS * grid->scale.z;
}

static b3DistanceOutput measure(b3Vec3 a, b3Vec3 b, b3Vec3 c, b3ShapeProxy form, bool rounded) {
    b3Vec3 corners[] = {a, b, c};
    b3DistanceInput input = {.proxyA = {corners, 3, 0.0f},
                             .proxyB = form,
                             .transform = b3Transform_identity,
                             .useRadii = rounded};
    return b3ShapeDistance(&input, &(b3SimplexCache){0}, NULL, 0);
}

typedef struct Overlap {
    b3ShapeProxy form;
    bool found;
} Overlap;

static bool overlap_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    (void)triangle;
    Overlap* test = context;
    test->found = test->found || measure(a, b, c, test->form, true).distance < B3_OVERLAP_SLOP;
    return !test->found;
}

bool bl_grid_overlap(const b3HeightFieldData* grid, b3Transform pose, const b3ShapeProxy* form) {
    b3Vec3 points[B3_MAX_SHAPE_CAST_POINTS];
    Overlap test = {b3MakeLocalProxy(form, pose, points), false};
    b3AABB box = b3ComputeProxyAABB(&test.form);
    if (!is_wide(grid, box)) {
        return b3OverlapHeightField(grid, pose, form);
    }
    bl_grid_query(grid, box, overlap_triangle, &test);
    return test.found;
}

typedef struct Cast {
    b3ShapeCastPairInput input;
    b3CastOutput nearest;
} Cast;

static bool cast_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    Cast* cast = context;
    b3Vec3 corners[] = {a, b, c};
    b3ShapeCastPairInput input = cast->input;
    input.proxyA = (b3ShapeProxy){corners, 3, 0.0f};
    b3CastOutput output = b3ShapeCast(&input);
    if (output.hit) {
        cast->nearest = output;
        cast->nearest.triangleIndex = triangle;
        cast->input.maxFraction = output.fraction;
    }
    return true;
}

b3CastOutput bl_grid_cast(const b3HeightFieldData* grid, const b3ShapeCastInput* input) {
    b3AABB box = b3ComputeProxyAABB(&input->proxy);
    if (!is_wide(grid, box)) {
        return b3ShapeCastHeightField(grid, input);
    }
    b3Vec3 path = b3MulSV(input->maxFraction, input->translation);
    box.lowerBound = b3Add(box.lowerBound, b3Min(path, b3Vec3_zero));
    box.upperBound = b3Add(box.upperBound, b3Max(path, b3Vec3_zero));
    Cast cast = {.input = {.proxyB = input->proxy,
                           .transform = b3Transform_identity,
                           .translationB = input->translation,
                           .maxFraction = input->maxFraction,
                           .canEncroach = input->canEncroach}};
    bl_grid_query(grid, box, cast_triangle, &cast);
    if (cast.nearest.hit) {
        cast.nearest.materialIndex = b3GetHeightFieldMaterial(grid, cast.nearest.triangleIndex);
    }
    return cast.nearest;
}

typedef struct Mover {
    b3ShapeProxy form;
    b3PlaneResult* planes;
    int capacity, count;
} Mover;

static bool touch_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    (void)triangle;
    Mover* mover = context;
    b3DistanceOutput gap = measure(a, b, c, mover->form, false);
    float depth = mover->form.radius - gap.distance;
    if (gap.distance > 0.0f && depth >= 0.0f && mover->count < mover->capacity) {
        mover->planes[mover->count++] = (b3PlaneResult){{gap.normal, depth}, gap.pointA};
    }
    return true;
}

int bl_grid_mover(b3PlaneResult* planes, int capacity, const b3HeightFieldData* grid,
                  const b3Capsule* capsule) {
    b3Vec3 ends[] = {capsule->center1, capsule->center2};
    Mover mover = {{ends, 2, capsule->radius}, planes, capacity, 0};
    b3AABB box = b3ComputeProxyAABB(&mover.form);
    if (!is_wide(grid, box)) {
        return b3CollideMoverAndHeightField(planes, capacity, grid, capsule);
    }
    bl_grid_query(grid, box, touch_triangle, &mover);
    return mover.count;
}
