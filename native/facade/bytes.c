// A run of bytes that grows. Unlike the engines' own, it can pass 2 GB.

#include "engine.h"

void bl_bytes_reserve(bl_bytes* bytes, size_t capacity) {
    if (capacity <= bytes->capacity) {
        return;
    }
    size_t grown = bytes->capacity + bytes->capacity / 4 + 64;
    bytes->capacity = capacity > grown ? capacity : grown;
    bytes->data = realloc(bytes->data, bytes->capacity);
    // As Rust does when memory runs out.
    if (bytes->data == NULL) {
        abort();
    }
}

void bl_bytes_shrink(bl_bytes* bytes) {
    bl_bytes fitted = {0};
    memcpy(bytes_add(&fitted, bytes->size), bytes->data, bytes->size);
    free(bytes->data);
    *bytes = fitted;
}

void bl_bytes_free(bl_bytes* bytes) {
    free(bytes->data);
    *bytes = (bl_bytes){0};
}
