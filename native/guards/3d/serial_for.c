// Box3D's broad phase has room for 16 new pairs per moved shape and drops the rest. With several
// workers, timing decides which are dropped, so its search for pairs runs here, on one thread.

#include "parallel_for.h"

void bl_serial_for(b3World* world, b3ParallelForCallback* callback, int itemCount, int minRange,
                   void* context, const char* name) {
    (void)world;
    (void)minRange;
    (void)name;
    if (itemCount > 0) {
        callback(0, itemCount, 0, context);
    }
}
