// Worlds as bytes: portable snapshots and replay files, in buffers of the host's.

#include "check.h"

typedef struct Bytes {
    char* data;
    uint32_t size;
} Bytes;

/// A row of static tiles, and a stack that topples onto it.
static boxlock_session* open_level(uint32_t dimension) {
    boxlock_config config = boxlock_default_config(dimension);
    config.history_ticks = 60;
    boxlock_session* world = open_session(config);
    for (int i = 0; i < 100; i++) {
        spawn(world, 100 + i, BOXLOCK_KIND_STATIC, V(i - 50.0f, -0.5f - 0.001f * (i * i % 17), 0),
              boxlock_box(0.5f, 0.5f, 5));
    }
    for (int i = 1; i <= 3; i++) {
        spawn(world, i, BOXLOCK_KIND_DYNAMIC, V(0.4f * i, i - 0.5f, 0),
              boxlock_box(0.5f, 0.5f, 0.5f));
    }
    return world;
}

static uint64_t tick_of(const boxlock_session* world) {
    uint64_t tick;
    OK(world, boxlock_get_tick(world, &tick));
    return tick;
}

static boxlock_snapshot* save(boxlock_session* world) {
    boxlock_snapshot* saved;
    OK(world, boxlock_save(world, &saved));
    return saved;
}

static Bytes write_out(const boxlock_snapshot* saved, const boxlock_snapshot* base) {
    uint32_t size;
    GIVES(NULL, boxlock_snapshot_write(saved, base, NULL, 0, &size), BOXLOCK_BUFFER_TOO_SMALL, "");
    Bytes file = {malloc(size), 0};
    OK(NULL, boxlock_snapshot_write(saved, base, file.data, size, &file.size));
    CHECK(file.size == size);
    return file;
}

static void a_loaded_world_goes_on_as_the_first(uint32_t dimension) {
    boxlock_session *world = open_level(dimension), *twin = open_level(dimension), *fresh;
    boxlock_snapshot *level = save(world), *twins_level = save(twin), *loaded;
    step(world, 20);
    boxlock_snapshot* saved = save(world);
    Bytes whole = write_out(saved, NULL), part = write_out(saved, level);
    CHECK(part.size < whole.size);

    OK(NULL, boxlock_snapshot_read(whole.data, whole.size, NULL, 0, 0, &loaded));
    OK(NULL, boxlock_create_from_snapshot(boxlock_this_host(), loaded, 2, &fresh));
    Bytes again = write_out(loaded, NULL);
    CHECK(again.size == whole.size && !memcmp(again.data, whole.data, whole.size));
    boxlock_snapshot_destroy(loaded);

    OK(NULL, boxlock_snapshot_read(part.data, part.size, twins_level, 1 << 20, 0, &loaded));
    OK(twin, boxlock_restore(twin, loaded));
    boxlock_snapshot_destroy(loaded);
    step(world, 20), step(fresh, 20), step(twin, 20);
    CHECK(digest_of(fresh) == digest_of(world) && digest_of(twin) == digest_of(world));

    OK(NULL,
       boxlock_snapshot_read(whole.data, whole.size, NULL, 0, BOXLOCK_READ_SCENE_ONLY, &loaded));
    OK(twin, boxlock_restore(twin, loaded));
    CHECK(tick_of(twin) == 20);

    free(whole.data), free(part.data), free(again.data);
    boxlock_snapshot_destroy(loaded), boxlock_snapshot_destroy(saved);
    boxlock_snapshot_destroy(level), boxlock_snapshot_destroy(twins_level);
    boxlock_destroy(world), boxlock_destroy(twin), boxlock_destroy(fresh);
}

static void refused(Bytes file, const boxlock_snapshot* base, uint32_t max_bytes,
                    boxlock_status status, const char* words) {
    boxlock_snapshot* loaded = (boxlock_snapshot*)&file;
    GIVES(NULL, boxlock_snapshot_read(file.data, file.size, base, max_bytes, 0, &loaded), status,
          words);
    CHECK(loaded == NULL);
}

static void wrong_bytes_are_refused(uint32_t dimension) {
    boxlock_config config = boxlock_default_config(dimension);
    config.sub_steps = 8;
    boxlock_session *world = open_level(dimension), *finer = open_session(config);
    boxlock_session* other = open_session(boxlock_default_config(5 - dimension));
    boxlock_snapshot *level = save(world), *others = save(other), *loaded;
    step(world, 5);
    boxlock_snapshot* saved = save(world);
    Bytes whole = write_out(saved, NULL), part = write_out(saved, level);

    refused(part, NULL, 0, BOXLOCK_WRONG_BASE, "base");
    refused(part, saved, 0, BOXLOCK_WRONG_BASE, "base");
    refused(part, others, 0, BOXLOCK_WRONG_BASE, "base");
    CHECK(!strcmp(boxlock_status_name(BOXLOCK_WRONG_BASE), "wrong_base"));
    refused(whole, NULL, 100, BOXLOCK_LIMIT, "the limit is 100");
    refused((Bytes){whole.data, whole.size - 1}, NULL, 0, BOXLOCK_INVALID, "cut short");
    refused((Bytes){NULL, 0}, NULL, 0, BOXLOCK_INVALID, "empty");
    refused((Bytes){NULL, 9}, NULL, 0, BOXLOCK_NULL_POINTER, "bytes");
    refused((Bytes){"{\"boxlock\":1}", 13}, NULL, 0, BOXLOCK_INVALID, "is a script");
    uint32_t size = 9;
    GIVES(NULL, boxlock_snapshot_write(saved, others, NULL, 0, &size), BOXLOCK_INVALID, "base");
    GIVES(NULL, boxlock_snapshot_write(NULL, NULL, NULL, 0, &size), BOXLOCK_NULL_POINTER, "snap");
    CHECK(size == 0);

    uint64_t before = digest_of(finer);
    OK(NULL, boxlock_snapshot_read(whole.data, whole.size, NULL, 0, 0, &loaded));
    GIVES(finer, boxlock_restore(finer, loaded), BOXLOCK_INVALID, "sub_steps");
    CHECK(digest_of(finer) == before);
    whole.data[whole.size / 2] ^= 1;
    refused(whole, NULL, 0, BOXLOCK_INVALID, "damaged");

    free(whole.data), free(part.data);
    boxlock_snapshot_destroy(loaded), boxlock_snapshot_destroy(saved);
    boxlock_snapshot_destroy(level), boxlock_snapshot_destroy(others);
    boxlock_destroy(world), boxlock_destroy(finer), boxlock_destroy(other);
}

/// Plays ticks `first` to 40, which must have these digests.
static void plays(Bytes file, uint64_t first, const uint64_t* digests) {
    uint64_t tick, digest;
    OK(NULL, boxlock_verify(file.data, file.size, 1, &tick, &digest));
    CHECK(tick == 40 && digest == digests[40]);

    boxlock_session* world;
    OK(NULL, boxlock_create_from_replay(boxlock_this_host(), file.data, file.size, 1, &world));
    for (int pass = 0; pass < 2; pass++) {
        uint32_t stepped = 1;
        for (tick = first; stepped; tick++) {
            CHECK(tick_of(world) == tick && digest_of(world) == digests[tick]);
            OK(world, boxlock_play(world, &stepped));
        }
        CHECK(tick == 41);
        OK(world, boxlock_seek(world, first));
    }
    boxlock_destroy(world);
}

static void replay_files_are_written_played_and_verified(uint32_t dimension) {
    static char recorded[1 << 16], copied[sizeof recorded];
    uint64_t digests[41], tick;
    uint32_t size, stepped;
    boxlock_session *world = open_level(dimension), *player;
    for (tick = 0; tick < 40; tick++) {
        digests[tick] = digest_of(world);
        if (tick == 10) {
            OK(world, boxlock_record(world, "late.jsonl", 0));
        } else if (tick == 20) {
            OK(world, boxlock_remove(world, 1));
        }
        step(world, 1);
    }
    digests[40] = digest_of(world);
    OK(world, boxlock_stop_recording(world));
    FILE* stream = fopen("late.jsonl", "rb");
    Bytes file = {recorded, (uint32_t)fread(recorded, 1, sizeof recorded - 1, stream)};
    recorded[file.size] = 0;
    fclose(stream);
    plays(file, 10, digests);

    GIVES(world, boxlock_copy_replay(world, 0.5f, 0, NULL, 0, &size), BOXLOCK_BUFFER_TOO_SMALL, "");
    OK(world, boxlock_copy_replay(world, 0.5f, 0, copied, size, &size));
    CHECK(size == file.size && !memcmp(copied, recorded, size));
    OK(world, boxlock_copy_replay(world, 9, 0, copied, sizeof copied, &size));
    plays((Bytes){copied, size}, 0, digests);
    GIVES(world, boxlock_copy_replay(world, -1, 0, NULL, 0, &size), BOXLOCK_INVALID, "seconds");
    GIVES(world, boxlock_play(world, &stepped), BOXLOCK_INVALID, "not made from a replay");

    char* digit = strstr(recorded, "{\"step\":{\"digest\":\"") + 19;
    *digit = *digit == '0' ? '1' : '0';
    GIVES(NULL, boxlock_verify(file.data, file.size, 1, &tick, NULL), BOXLOCK_DIVERGED, "line 2");
    CHECK(tick == 11);
    OK(NULL, boxlock_create_from_replay(boxlock_this_host(), file.data, file.size, 1, &player));
    GIVES(player, boxlock_play(player, &stepped), BOXLOCK_DIVERGED, "tick 11");
    CHECK(stepped);
    OK(player, boxlock_play(player, &stepped));
    CHECK(digest_of(player) == digests[12]);
    boxlock_destroy(player), boxlock_destroy(world);
}

static void a_replay_from_tick_zero_opens_with_its_setup(void) {
    static const char file[] =
        "{\"boxlock\":1,\"dimension\":3,\"simulation_version\":1,\"engines\":[]}\n"
        "{\"spawn\":{\"entity\":7}}\n{\"start\":{}}\n{\"remove\":{\"entity\":7}}\n{\"step\":{\"di";
    boxlock_session* world;
    boxlock_body_state state;
    uint32_t stepped;
    OK(NULL, boxlock_create_from_replay(boxlock_this_host(), file, sizeof file - 1, 1, &world));
    OK(world, boxlock_get_body(world, 7, &state));
    OK(world, boxlock_play(world, &stepped));
    CHECK(!stepped);
    boxlock_destroy(world);

    static const char script[] = "{\"boxlock\":1,\"dimension\":2}";
    GIVES(NULL,
          boxlock_create_from_replay(boxlock_this_host(), script, sizeof script - 1, 1, &world),
          BOXLOCK_INVALID, "is a script");
    GIVES(NULL, boxlock_verify("boxlock\n\1", 9, 1, NULL, NULL), BOXLOCK_SYNTAX, "is a portable");
}

int main(void) {
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        a_loaded_world_goes_on_as_the_first(dimension);
        wrong_bytes_are_refused(dimension);
        replay_files_are_written_played_and_verified(dimension);
    }
    a_replay_from_tick_zero_opens_with_its_setup();
}
