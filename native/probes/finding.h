// What a probe hands to src/engine/probe.rs.

#pragma once

#include <stdint.h>

#define BL_MAX_READINGS 12

enum { BL_NUMBER, BL_FLAG, BL_DIGEST };

typedef struct bl_reading {
    const char* name;
    uint64_t bits; // of a flag or a digest
    float number;
    uint32_t kind;
} bl_reading;

typedef struct bl_finding {
    const char *name, *statement, *workaround;
    uint32_t count;
    bl_reading readings[BL_MAX_READINGS];
} bl_finding;

enum { BL_FOUND, BL_NO_MORE_LAWS, BL_NO_ROOM };

// Measures one law. The caller holds the lock on the engine's worlds.
int bl_probe(uint32_t index, bl_finding* out);
