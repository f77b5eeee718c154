// Numbers and floats as bytes that are the same on every machine.

#include "portable/coder.h"

static void put(Stream* stream, uint32_t bits, int count) {
    uint8_t* bytes = bytes_add(stream->out, (size_t)count);
    for (int i = 0; i < count; ++i) {
        bytes[i] = (uint8_t)(bits >> 8 * i);
    }
}

static inline uint32_t get(Coder* coder, Stream* stream, int count) {
    uint32_t bits = 0;
    if (require(coder, stream->end - stream->at >= count, "it ends too soon")) {
        for (int i = 0; i < count; ++i) {
            bits |= (uint32_t)*stream->at++ << 8 * i;
        }
    }
    return bits;
}

// Seven bits to a byte, the lowest first.
uint32_t bl_code_bits(Coder* coder, uint32_t bits) {
    if (!coder->reading) {
        uint32_t rest = bits;
        for (; rest >= 0x80; rest >>= 7) {
            put(&coder->structure, rest | 0x80, 1);
        }
        put(&coder->structure, rest, 1);
        return bits;
    }
    bits = 0;
    for (int shift = 0; require(coder, shift < 32, "it has a number of over 32 bits"); shift += 7) {
        uint32_t byte = get(coder, &coder->structure, 1);
        bits |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return coder->fault == NULL ? bits : 0;
}

int bl_code_number(Coder* coder, int number, int most) {
    uint32_t bits = bl_code_bits(coder, (uint32_t)number);
    bool fits = most >= 0 && bits <= (uint32_t)most;
    return require(coder, fits, "it has a count or an index that is too large") ? (int)bits : 0;
}

int bl_code_length(Coder* coder, int length, int most) {
    length = bl_code_number(coder, length, most);
    bool fits = !coder->reading || length <= coder->structure.end - coder->structure.at;
    return require(coder, fits, "it ends too soon") ? length : 0;
}

int bl_code_slot(Coder* coder, Numbering* numbering, int slot) {
    // The sign goes in the lowest bit.
    uint32_t last = (uint32_t)numbering->last;
    uint32_t step = KNOWN(coder, (uint32_t)slot_of(numbering->of_slot, slot) - last);
    uint32_t bits = bl_code_bits(coder, step << 1 ^ (0u - (step >> 31)));
    uint32_t number = last + (bits >> 1 ^ (0u - (bits & 1)));
    if (!require(coder, number < (uint32_t)numbering->count, "it names what does not exist")) {
        return 0;
    }
    numbering->last = (int)number;
    return coder->reading ? (int)number : slot;
}

// A float begins with one of these, or else with its own highest byte.
enum { REST_AS_GUESSED, AS_GUESSED, ZERO, OFF_BY_A_BYTE, OFF_BY_TWO_BYTES, TINY, FIRST_HIGH_BYTE };

// The bits of a NaN differ between processors, so all are taken for one.
static inline uint32_t bits_at(const void* floats, size_t index) {
    uint32_t bits = 0;
    if (floats != NULL) {
        memcpy(&bits, (const char*)floats + 4 * index, 4);
    }
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fc00000 : bits;
}

static inline void write_float(Coder* coder, uint32_t bits, uint32_t guess) {
    uint32_t off = bits - guess;
    if (off == 0 || bits == 0) {
        put(&coder->structure, off == 0 ? AS_GUESSED : ZERO, 1);
    } else if (off + 0x80 < 0x100) {
        put(&coder->structure, OFF_BY_A_BYTE, 1);
        put(&coder->mantissas, off + 0x80, 1);
    } else if (off + 0x8000 < 0x10000) {
        put(&coder->structure, OFF_BY_TWO_BYTES, 1);
        put(&coder->mantissas, off + 0x8000, 2);
    } else {
        bool is_tiny = bits >> 24 < FIRST_HIGH_BYTE;
        put(&coder->structure, is_tiny ? TINY : bits >> 24, 1);
        put(&coder->mantissas, bits, is_tiny ? 4 : 3);
    }
}

static inline uint32_t read_float(Coder* coder, uint32_t tag, uint32_t guess) {
    switch (tag) {
    case REST_AS_GUESSED:
    case AS_GUESSED:
        return guess;
    case ZERO:
        return 0;
    case OFF_BY_A_BYTE:
        return guess + get(coder, &coder->mantissas, 1) - 0x80;
    case OFF_BY_TWO_BYTES:
        return guess + get(coder, &coder->mantissas, 2) - 0x8000;
    case TINY:
        return get(coder, &coder->mantissas, 4);
    default:
        return tag << 24 | get(coder, &coder->mantissas, 3);
    }
}

void bl_code_floats(Coder* coder, void* floats, const void* guesses, size_t size) {
    size_t count = size / 4;
    if (coder->reading) {
        uint32_t tag = AS_GUESSED;
        for (size_t i = 0; i < count; ++i) {
            tag = tag == REST_AS_GUESSED ? tag : get(coder, &coder->structure, 1);
            uint32_t bits = read_float(coder, tag, bits_at(guesses, i));
            memcpy((char*)floats + 4 * i, &bits, 4);
        }
        return;
    }
    size_t unguessed = count;
    while (unguessed > 0 && bits_at(floats, unguessed - 1) == bits_at(guesses, unguessed - 1)) {
        --unguessed;
    }
    for (size_t i = 0; i < unguessed; ++i) {
        write_float(coder, bits_at(floats, i), bits_at(guesses, i));
    }
    if (unguessed < count) {
        put(&coder->structure, REST_AS_GUESSED, 1);
    }
}

bool bl_are_in_range(const void* floats, size_t size) {
    bool all = true;
    for (const float* value = floats; size > 0; size -= sizeof *value, ++value) {
        all &= B(AbsFloat)(*value) <= 1e15f;
    }
    return all;
}
