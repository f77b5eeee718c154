// Upstream's worlds as they are, but with their table on the heap. As a static array, the table of
// each build that a program holds would take up its memory, whether that build was used or not.

#include "body.h"
#include "physics_world.h"
#include "solver_set.h"

#include <stdlib.h>

#if BL_DIMENSION == 2
#define b2_worlds (*bl_worlds)
// This look-up is in another file, and the two calls for each contact are 3% of a step.
#undef b2GetBodySim
#define b2GetBodySim(world, body)                                                                  \
    ((world)->solverSets.data[(body)->setIndex].bodySims.data + (body)->localIndex)
#else
#undef b3_worlds
#define b3_worlds (*bl_worlds)
#endif

#include <physics_world.c>

// Must come before a world is made, under the same lock. The table is never freed.
bool bl_reserve_worlds(void) {
    if (bl_worlds == NULL) {
        bl_worlds = calloc(1, sizeof *bl_worlds);
    }
    return bl_worlds != NULL;
}
