/* Generates a small lock, and follows its hints from the start to the goal. */

#include <inttypes.h>
#include <stdio.h>

#include "lockbase.h"

int main(void) {
    lockbase *file;
    if (lockbase_generate("deadends = [0201, 0101, 0102, 1212, 2002], goal = 0202", &file)) {
        fprintf(stderr, "%s\n", lockbase_error());
        return 1;
    }

    uint64_t code;
    int64_t turns;
    lockbase_start(file, &code);
    lockbase_turns(file, code, &turns);
    printf("par %" PRId64 "\n", turns);

    uint32_t move;
    while (lockbase_hint(file, code, &move, &code) == LOCKBASE_OK) {
        char name[16], labels[16];
        lockbase_move_name(file, move, name, sizeof name, NULL);
        lockbase_format(file, code, labels, sizeof labels, NULL);
        printf("%s shows %s\n", name, labels);
    }
    lockbase_close(file);
    return code != 202;
}
