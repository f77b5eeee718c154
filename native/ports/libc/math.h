// Only exactly rounded functions bear on a result, so any implementation gives the same bits.

#pragma once

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define signbit(x) __builtin_signbit(x)

// Each of these is one instruction.
float ceilf(float x);
float copysignf(float x, float sign);
double fabs(double x);
float fabsf(float x);
double floor(double x);
float floorf(float x);
double sqrt(double x);
float sqrtf(float x);

// Rust's own runtime has these.
float cosf(float x);
float roundf(float x);
float sinf(float x);

// src/engine/libc.rs has this.
float remainderf(float x, float y) __asm__("boxlock_libc_remainderf");
