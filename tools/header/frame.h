// boxlock: deterministic 2D and 3D physics with exact rollback, over Box2D and Box3D.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Generated from src/capi with cbindgen, by `cargo run -p boxlock-header`. Do not edit.
// docs/c-abi.md is the manual. Units are metres, seconds, kilograms and radians, and y is up.
//
// Failures. A call that can fail returns a status, and boxlock_last_error has its message. Unless
//   the status or the call says otherwise, nothing has changed.
// Pointers. One may be NULL only where its comment says so, or if its count or capacity is 0. The
//   library keeps none after the call. A string is UTF-8 and ends in a NUL.
// Buffers. A call that takes `capacity` and `count` writes at most `capacity` items, and sets
//   `*count` to the number that there are. If that is more, the status is BOXLOCK_BUFFER_TOO_SMALL,
//   and the call can be repeated: reading consumes nothing. Text always ends in a NUL, which the
//   count includes, and for text `count` may be NULL.
// Records. They have no padding but the fields named `reserved`, which are ignored when read and
//   written as 0. Unknown kinds and flags are refused.
// Threads. Any calls may overlap, except that a handle is destroyed only once no call is using it.
//   Calls that take a const handle run in parallel, unless they look at a past tick. The others
//   wait until they have the handle to themselves. Calls that fail at once on one handle share its
//   one last error, and calls of boxlock_json share the session's one answer.
// Floats. Every call computes in the default rounding and denormal modes, and gives the host's back.

#ifndef BOXLOCK_H
#define BOXLOCK_H

#include <stddef.h>
#include <stdint.h>

/// May be defined as `__declspec(dllimport)` before this file is included.
#ifndef BOXLOCK_API
#define BOXLOCK_API
#endif

/// The calling convention: the platform's own for C, whatever default the compiler is given.
#if defined(_WIN32)
#define BOXLOCK_CALL __cdecl
#elif defined(__i386__)
#define BOXLOCK_CALL __attribute__((cdecl))
#else
#define BOXLOCK_CALL
#endif

/// The `boxlock_build_id` of the release that this header came with.
#define BOXLOCK_BUILD_ID @BUILD_ID@

#ifdef __cplusplus
extern "C" {
#endif
@SECTIONS@
#ifdef __cplusplus
}
#endif

// ---- This host

#ifdef __cplusplus
#define BOXLOCK_ROW_(T) {#T, nullptr, alignof(T), sizeof(T)}
#define BOXLOCK_FIELD_(T, f) {#T, #f, offsetof(T, f), sizeof(T::f)}
#else
#define BOXLOCK_ROW_(T) {#T, NULL, _Alignof(T), sizeof(T)}
#define BOXLOCK_FIELD_(T, f) {#T, #f, offsetof(T, f), sizeof(((T *)0)->f)}
#endif

/// This header's version and records as the caller's compiler lays them out, for `boxlock_create`.
/// To demand a build as well, copy the result and set its `build_id`.
static inline const boxlock_host *boxlock_this_host(void) {
    static const boxlock_layout rows[] = {
@ROWS@    };
    static const boxlock_host host = {BOXLOCK_ABI_VERSION, sizeof rows / sizeof *rows, rows, NULL};
    return &host;
}

#undef BOXLOCK_ROW_
#undef BOXLOCK_FIELD_

#endif
