// Reads the JSON that serde writes for a command: valid, with no spaces and no escapes.

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The first character of a value. NULL stands for one that is missing or null, and reads as zero.
typedef const char* Json;

// The comma or closing bracket after a value.
static Json end_of(Json value) {
    for (int depth = 0;; ++value) {
        if (depth == 0 && (*value == ',' || *value == ']' || *value == '}')) {
            return value;
        }
        depth += (*value == '[' || *value == '{') - (*value == ']' || *value == '}');
    }
}

static Json first(Json list) {
    return list && list[1] != ']' && list[1] != '}' ? list + 1 : NULL;
}

static Json next(Json item) {
    item = end_of(item);
    return *item == ',' ? item + 1 : NULL;
}

#define EACH(item, list) for (Json item = first(list); item; item = next(item))

static int count(Json list) {
    int items = 0;
    EACH(item, list) {
        ++items;
    }
    return items;
}

// The value at a path such as "limit.lower".
static Json at(Json object, const char* path) {
    size_t length = strcspn(path, ".");
    EACH(member, object) {
        if (strncmp(member + 1, path, length) == 0 && member[length + 1] == '"') {
            Json value = member + length + 3;
            return *value == 'n' ? NULL : path[length] ? at(value, path + length + 1) : value;
        }
    }
    return NULL;
}

static float to_float(Json value) {
    return value ? strtof(value, NULL) : 0.0f;
}
static float number(Json object, const char* path) {
    return to_float(at(object, path));
}
static bool has(Json object, const char* path) {
    return at(object, path) != NULL;
}
static bool flag(Json object, const char* path) {
    return has(object, path) && *at(object, path) == 't';
}

static uint64_t integer(Json object, const char* path) {
    return has(object, path) ? strtoull(at(object, path), NULL, 10) : 0;
}
