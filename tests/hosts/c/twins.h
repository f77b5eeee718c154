// Two sessions, one driven by the typed calls and one by the script that says the same.

#include "check.h"
#include <ctype.h>

static uint32_t dimension;
static boxlock_session *typed, *scripted;
static char answer[1 << 16];

/// Gives the scripted twin a line in which ' is a quote, <...> is for 3D and (...) is for 2D.
static inline void script(const char* text) {
    char line[2048], *out = line;
    for (int keep = 1; *text; text++) {
        if (strchr("<>()", *text)) {
            keep = *text != (dimension == 2 ? '<' : '(');
        } else if (keep) {
            *out++ = *text == '\'' ? '"' : *text;
        }
    }
    *out = '\0';
    GIVES(scripted, boxlock_json(scripted, line), BOXLOCK_OK, "");
    OK(scripted, boxlock_copy_answer(scripted, answer, sizeof answer, NULL));
}

#define BOTH(call, line) (OK(typed, call), script(line))

/// Where the comparison of a typed result with the answer has got to.
static const char* cursor;

/// Starts comparing at a key of the answer.
static inline void from(const char* key) {
    cursor = strstr(answer, key);
    CHECK(cursor);
}

/// The answer's next number or truth value, outside strings, must have these bits.
static inline void number(float expected) {
    for (int quoted = 0; quoted || !(isdigit(*cursor) || strchr("-tf", *cursor)); cursor++) {
        quoted ^= *cursor == '"';
    }
    char* end;
    float found = strtof(cursor, &end);
    if (end == cursor) {
        CHECK(*cursor);
        found = *cursor == 't';
        end += found ? 4 : 5;
    }
    if (found != expected) {
        fprintf(stderr, "the typed call gave %.9g at %.40s in %s\n", expected, cursor, answer);
        exit(1);
    }
    cursor = end;
}

/// The answer has nothing more.
static inline void done(void) {
    CHECK(cursor[strspn(cursor, "}]")] == '\0');
}

static inline void vector(boxlock_vec3 v) {
    number(v.x), number(v.y);
    dimension == 3 ? number(v.z) : CHECK(v.z == 0);
}

static inline void angular(boxlock_vec3 v) {
    dimension == 3 ? vector(v) : (CHECK(v.x == 0 && v.y == 0), number(v.z));
}

static inline void side(boxlock_shape_ref shape) {
    number(shape.entity), number(shape.shape_index);
    if (shape.part) {
        number(shape.part);
    }
}

static inline void close_twins(void) {
    CHECK(digest_of(typed) == digest_of(scripted));
    boxlock_destroy(typed);
    boxlock_destroy(scripted);
}
