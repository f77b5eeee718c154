// Preloaded into a program, this makes it a host that flushes denormals to zero, as games often do.

#include <stdio.h>
#include <xmmintrin.h>

// MXCSR's flush-to-zero and denormals-are-zero bits.
#define FLUSH 0x8040u

__attribute__((constructor)) static void enter(void) {
    _mm_setcsr(_mm_getcsr() | FLUSH);
}

__attribute__((destructor)) static void leave(void) {
    puts((_mm_getcsr() & FLUSH) == FLUSH ? "the host kept its float mode"
                                         : "the float mode is lost");
}
