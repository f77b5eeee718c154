// A host whose copy of a record is wrong. It must not get a session.

#include "check.h"

// The size is right, but the rotation comes first.
typedef struct {
    boxlock_rotation rotation;
    boxlock_vec3 position;
} pose;

#define FIELD(f)                                                                                   \
    { "boxlock_pose", #f, offsetof(pose, f), sizeof(((pose*)0)->f) }

int main(void) {
    const boxlock_layout rows[] = {
        {"boxlock_pose", NULL, _Alignof(pose), sizeof(pose)}, FIELD(position), FIELD(rotation)};
    boxlock_host host = {BOXLOCK_ABI_VERSION, LENGTH(rows), rows, NULL};
    boxlock_config config = boxlock_default_config(3);
    boxlock_session* world = (boxlock_session*)&host;
    GIVES(NULL, boxlock_create(&host, &config, &world), BOXLOCK_MISMATCH,
          "boxlock_pose.position has offset 16 in the host and 0 in the library");
    CHECK(world == NULL);

    host = *boxlock_this_host();
    host.build_id = "simulation=0";
    GIVES(NULL, boxlock_create(&host, &config, &world), BOXLOCK_MISMATCH, "`simulation=0` in the");
    host.abi_version++;
    GIVES(NULL, boxlock_check_host(&host), BOXLOCK_MISMATCH, "abi_version");
    host = (boxlock_host){BOXLOCK_ABI_VERSION, 0, NULL, NULL};
    GIVES(NULL, boxlock_check_host(&host), BOXLOCK_MISMATCH, "no records");
    host = (boxlock_host){BOXLOCK_ABI_VERSION, 2, rows + 1, NULL};
    GIVES(NULL, boxlock_check_host(&host), BOXLOCK_INVALID, "must follow boxlock_pose");
}
