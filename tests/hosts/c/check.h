// Checks that stay on in any build type, and that say where they failed.

#include <boxlock.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define V(x, y, z) ((boxlock_vec3){x, y, z})

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))

#define WITHIN(found, expected, error) CHECK(fabs((found) - (expected)) < (error))
#define NEAR(found, expected) WITHIN(found, expected, 1e-5)

/// The call gives this status, and the last error of `session` then holds `words`.
#define GIVES(session, call, status, words) gives(__FILE__, __LINE__, session, call, status, words)
#define OK(session, call) GIVES(session, call, BOXLOCK_OK, "")

static inline void gives(const char* file, int line, const boxlock_session* session,
                         boxlock_status found, boxlock_status wanted, const char* words) {
    char message[512] = "";
    boxlock_last_error(session, message, sizeof message, NULL);
    if (found != wanted || !strstr(message, words)) {
        fprintf(stderr, "%s:%d: gave %s \"%s\", not %s \"%s\"\n", file, line,
                boxlock_status_name(found), message, boxlock_status_name(wanted), words);
        exit(1);
    }
}

static inline boxlock_session* open_session(boxlock_config config) {
    boxlock_session* session;
    OK(NULL, boxlock_create(boxlock_this_host(), &config, &session));
    return session;
}

static inline uint64_t digest_of(const boxlock_session* session) {
    uint64_t digest;
    OK(session, boxlock_get_digest(session, &digest));
    return digest;
}

static inline void spawn(boxlock_session* session, uint64_t entity, uint32_t kind,
                         boxlock_vec3 position, boxlock_shape shape) {
    boxlock_body body = boxlock_default_body(kind);
    body.position = position;
    OK(session, boxlock_spawn(session, entity, &body, &shape, 1));
}

static inline void step(boxlock_session* session, int ticks) {
    for (int i = 0; i < ticks; i++) {
        OK(session, boxlock_step(session));
    }
}
