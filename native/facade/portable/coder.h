// The solver's part of a portable snapshot: all that the engine knows beyond what definitions,
// poses and velocities give. docs/portable.md describes the whole file.
//
// Each fact is stored once, as a value or as an order. A reader is given a new world in which the
// ordinary calls have made every body, shape and joint, all of them disabled. It moves each into
// its place, and derives every link, index and count as it does so. It checks what it is told
// before it acts on it, so that no bytes can give the engine a world that it could not work with.
//
// One function both writes and reads each thing, and takes the value to write as its argument. The
// writer makes the reader's checks too, and so never writes what would be refused.

#pragma once

#include "state/changes.h"

// Bodies, shapes and joints are numbered in the file's own order, which is the order in which the
// reader's world has made them. The rest keep the engine's ids, on which its results depend.
typedef struct Numbering {
    const int* of_slot; // null where a slot is its own number
    int count;
    int last; // a number is stored as its difference from this
} Numbering;

typedef struct Stream {
    bl_bytes* out;
    const uint8_t *at, *end;
} Stream;

typedef struct Coder {
    bl_world* world;
    bool reading;
    // The low bytes of floats do not compress, and are kept apart from all that does.
    Stream structure, mantissas;
    const char* fault; // the first thing that was wrong

    Numbering bodies, shapes, joints, contacts, islands, sets, nodes;
    int nodes_reached;
    // By number, or null for a reader.
    const int *body_slots, *shape_slots, *joint_slots;
    // What the rest of the file says of each body, for a reader.
    const bl_body_state* states;
    const uint8_t* enabled;
    bl_limits limits;
} Coder;

// What a writer has, and a reader does not have yet.
#define KNOWN(coder, value) ((coder)->reading ? 0 : (value))

static inline bool require(Coder* coder, bool holds, const char* fault) {
    if (!holds && coder->fault == NULL) {
        coder->fault = fault;
    }
    return coder->fault == NULL;
}

// Leaves the function unless this holds, and all before it has held.
#define REQUIRE(coder, holds, cause)                                                               \
    do {                                                                                           \
        if ((coder)->fault != NULL || !require(coder, holds, cause)) {                             \
            return;                                                                                \
        }                                                                                          \
    } while (false)

// Runs its body as many times as the length that it codes, or until there is a fault.
#define FOR_EACH_CODED(coder, i, length, most)                                                     \
    for (int i = 0, length_ = bl_code_length(coder, length, most);                                 \
         i < length_ && (coder)->fault == NULL; ++i)

// The same for a length that both sides know.
#define FOR_EACH_KNOWN(coder, i, length)                                                           \
    for (int i = 0; i < (length) && (coder)->fault == NULL; ++i)

static inline int slot_of(const int* slots, int number) {
    return slots != NULL ? slots[number] : number;
}

// values.c. After a fault, each of these gives zero, which the caller must not use as an index.
uint32_t bl_code_bits(Coder* coder, uint32_t bits);
// From 0 to `most`.
int bl_code_number(Coder* coder, int number, int most);
// The same, for a list whose items each take a byte or more.
int bl_code_length(Coder* coder, int length, int most);
int bl_code_slot(Coder* coder, Numbering* numbering, int slot);
// Floats cost less the nearer they are to their guesses. A null guess is of zeros.
void bl_code_floats(Coder* coder, void* floats, const void* guesses, size_t size);
// Whether floats are finite, and small enough for the engine to multiply.
bool bl_are_in_range(const void* floats, size_t size);

static inline bool code_flag(Coder* coder, bool flag) {
    return bl_code_number(coder, flag, 1);
}

// Replaces the bits of `flags` that are in `mask`.
static inline void code_flags(Coder* coder, uint32_t* flags, uint32_t mask) {
    uint32_t bits = bl_code_bits(coder, *flags & mask);
    if (require(coder, (bits & ~mask) == 0, "it has a flag that does not exist") &&
        coder->reading) {
        *flags = (*flags & ~mask) | bits;
    }
}

// For anything that is made of floats alone.
#define CODE(coder, value, guess) bl_code_floats(coder, &(value), guess, sizeof(value))
// The same for the fields of a record from `first` to `last`.
#define CODE_SPAN(coder, record, first, last, guess)                                               \
    bl_code_floats(coder, &(record)->first, guess,                                                 \
                   (size_t)((char*)(&(record)->last + 1) - (char*)&(record)->first))

// The parts, in the order of the file.
void bl_code_pools(Coder* coder);
void bl_code_islands(Coder* coder);
void bl_code_bodies(Coder* coder);
void bl_code_broad_phase(Coder* coder);
void bl_code_contacts(Coder* coder);
void bl_code_joints(Coder* coder);
void bl_code_constraint_orders(Coder* coder);
void bl_code_sensors(Coder* coder);

// Takes a contact out of the set that it is in, and appends it to another, or to an awake colour.
void bl_move_contact(bl_world* world, B(Contact) * contact, int set, int color);
// 2d/manifolds.c and 3d/manifolds.c. `like` is the last touching contact, or null.
void bl_code_manifolds(Coder* coder, B(Contact) * contact, B(Contact) * like);
