// The engines print only logs and dumps, and boxlock asks them for no file. So text goes nowhere,
// and no file opens. These are macros because clang rewrites a call that is named `printf`.

#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct FILE FILE;

#define stderr ((FILE*)NULL)
#define SEEK_SET 0
#define SEEK_END 2

static inline int stdio_answer(int answer, ...) {
    return answer;
}

static inline int stdio_empty_text(char* text, size_t size, ...) {
    if (size > 0) {
        text[0] = '\0';
    }
    return 0;
}

#define printf(...) stdio_answer(0, __VA_ARGS__)
#define fprintf(...) stdio_answer(0, __VA_ARGS__)
#define vfprintf(...) stdio_answer(0, __VA_ARGS__)
#define snprintf(...) stdio_empty_text(__VA_ARGS__)
#define vsnprintf(...) stdio_empty_text(__VA_ARGS__)

#define fopen(...) (stdio_answer(0, __VA_ARGS__), (FILE*)NULL)
#define fread(...) ((size_t)stdio_answer(0, __VA_ARGS__))
#define fwrite(...) ((size_t)stdio_answer(0, __VA_ARGS__))
#define fscanf(...) stdio_answer(-1, __VA_ARGS__)
#define fseek(...) stdio_answer(-1, __VA_ARGS__)
#define ftell(...) stdio_answer(-1, __VA_ARGS__)
#define fflush(...) stdio_answer(-1, __VA_ARGS__)
#define fclose(...) stdio_answer(-1, __VA_ARGS__)
