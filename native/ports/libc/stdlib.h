#pragma once

#include <stddef.h>

// src/engine/libc.rs has these, under names that leave room for another C library in the program.
void* malloc(size_t size) __asm__("boxlock_libc_malloc");
void* calloc(size_t count, size_t size) __asm__("boxlock_libc_calloc");
void* realloc(void* block, size_t size) __asm__("boxlock_libc_realloc");
void* aligned_alloc(size_t alignment, size_t size) __asm__("boxlock_libc_aligned_alloc");
void free(void* block) __asm__("boxlock_libc_free");
void qsort(void* items, size_t count, size_t size,
           int (*compare)(const void*, const void*)) __asm__("boxlock_libc_qsort");

#define abort() __builtin_trap()

static inline void* bsearch(const void* key, const void* items, size_t count, size_t size,
                            int (*compare)(const void*, const void*)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        char* item = (char*)items + middle * size;
        int order = compare(key, item);
        if (order == 0) {
            return item;
        } else if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}
