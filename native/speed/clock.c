// Upstream reads the clock some 60 times in a step, for a profile that boxlock never looks at.
// These take the place of its functions.

#include "core.h"
#include "names.h"

uint64_t B(GetTicks)(void) {
    return 0;
}

float B(GetMilliseconds)(uint64_t ticks) {
    (void)ticks;
    return 0.0f;
}

float B(GetMillisecondsAndReset)(uint64_t* ticks) {
    (void)ticks;
    return 0.0f;
}
