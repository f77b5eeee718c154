// The parity check. It prints the record that it measured, for comparison with the command line's.

#include "check.h"

int main(void) {
    static char record[1 << 17];
    uint32_t size, hold, differ, laws = 0;
    OK(NULL, boxlock_parity_write(record, sizeof record, &size));
    fputs(record, stdout);
    for (const char* law = record; (law = strstr(law, "\n{\"name\":")); law++) {
        laws++;
    }
    OK(NULL, boxlock_parity_check(NULL, 0, &hold, &differ));
    CHECK(laws > 100 && hold == laws && differ == 0);

    // A record in which one flag is the other way.
    memcpy(strstr(record, ":false"), ":true ", 6);
    GIVES(NULL, boxlock_parity_check(record, size - 1, &hold, &differ), BOXLOCK_MISMATCH,
          "D): recorded ");
    CHECK(hold == laws - 1 && differ == 1);
    GIVES(NULL, boxlock_parity_check("{}", 2, &hold, NULL), BOXLOCK_SYNTAX, "not a parity record");
    CHECK(hold == 0);
    GIVES(NULL, boxlock_parity_check(NULL, 2, NULL, NULL), BOXLOCK_NULL_POINTER, "record is NULL");
}
