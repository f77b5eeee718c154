#pragma once

#include <stddef.h>

// Rust's own runtime has these.
int memcmp(const void* a, const void* b, size_t size);
void* memcpy(void* restrict to, const void* restrict from, size_t size);
void* memmove(void* to, const void* from, size_t size);
void* memset(void* to, int byte, size_t size);
size_t strlen(const char* text);

static inline int strcmp(const char* a, const char* b) {
    while (*a != '\0' && *a == *b) {
        ++a, ++b;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

static inline char* strncpy(char* restrict to, const char* restrict from, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        to[i] = *from;
        from += *from != '\0';
    }
    return to;
}
