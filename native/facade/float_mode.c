// The float mode in which the engines give their one result: round to nearest, keep denormals, trap
// nothing.
//
// Rust calls this file by name and not through a table, so it must use nothing of an engine: a
// program would then link that engine, whichever dimension it has.

#include "engine.h"

#if defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)

#include <xmmintrin.h>

// MXCSR. Its low six bits are sticky flags, not modes.
#define MODE_BITS 0xffc0u
#define DEFAULT_MODE 0x1f80u

static uint64_t get_mode(void) {
    return _mm_getcsr();
}

static void set_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

// FPCR, which holds modes alone.
#define MODE_BITS UINT64_MAX
#define DEFAULT_MODE 0u

static uint64_t get_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#elif defined(_M_ARM64)

#include <intrin.h>

// The same register, by the number that Microsoft's compiler knows it by.
#define FPCR 0x5a20
#define MODE_BITS UINT64_MAX
#define DEFAULT_MODE 0u

static uint64_t get_mode(void) {
    return (uint64_t)_ReadStatusReg(FPCR);
}

static void set_mode(uint64_t mode) {
    _WriteStatusReg(FPCR, (__int64)mode);
}

#elif defined(__arm__) && defined(__ARM_FP)

// FPSCR: default NaN, flush-to-zero, rounding and traps. The rest are flags.
#define MODE_BITS 0x03c09f00u
#define DEFAULT_MODE 0u

static uint64_t get_mode(void) {
    uint32_t mode;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
    return mode;
}

static void set_mode(uint64_t mode) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"((uint32_t)mode));
}

#elif defined(__wasm__)

// WebAssembly has one mode.
#define MODE_BITS 0u
#define DEFAULT_MODE 0u

static uint64_t get_mode(void) {
    return DEFAULT_MODE;
}

static void set_mode(uint64_t mode) {
    (void)mode;
}

#else

#include <fenv.h>

// Standard C reaches the rounding mode and no more.
#define MODE_BITS UINT64_MAX
#define DEFAULT_MODE ((uint64_t)FE_TONEAREST)

static uint64_t get_mode(void) {
    return (uint64_t)fegetround();
}

static void set_mode(uint64_t mode) {
    fesetround((int)mode);
}

#endif

// Sets the default mode, and returns what to give bl_float_leave.
uint64_t bl_float_enter(void) {
    uint64_t saved = get_mode();
    if ((saved & MODE_BITS) != DEFAULT_MODE) {
        set_mode(DEFAULT_MODE);
    }
    return saved;
}

void bl_float_leave(uint64_t saved) {
    if ((saved & MODE_BITS) != DEFAULT_MODE) {
        set_mode(saved);
    }
}
