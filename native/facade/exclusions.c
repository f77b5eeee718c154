// The entities that a query does not see. Most queries meet few shapes, and a scan of the list for
// each is then quicker than sorting it. One that meets many sorts a copy.

#include "search.h"

// A list of up to this many is always scanned.
#define SHORT_LIST 256

// A sort costs about as much as this many scans.
#define SCANS_PER_SORT 128

static int compare(const void* a, const void* b) {
    uint64_t left = *(const uint64_t*)a, right = *(const uint64_t*)b;
    return (left > right) - (left < right);
}

bool bl_is_excluded(Search* search, uint64_t entity) {
    const uint64_t* list = search->scope->exclude;
    size_t count = search->scope->exclude_count;
    if (count > SHORT_LIST && ++search->scans == SCANS_PER_SORT &&
        (search->sorted = malloc(count * sizeof *list)) != NULL) {
        qsort(memcpy(search->sorted, list, count * sizeof *list), count, sizeof *list, compare);
    }
    if (search->sorted != NULL) {
        return bsearch(&entity, search->sorted, count, sizeof *list, compare) != NULL;
    }
    for (size_t i = 0; i < count; ++i) {
        if (list[i] == entity) {
            return true;
        }
    }
    return false;
}

void bl_end_search(Search* search) {
    free(search->sorted);
}
