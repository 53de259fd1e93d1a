/* The library in a forked child, and on damaged indexes. Run it from the repository's root. */

#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lockbase.h"

static void generate_on_threads(void) {
    lockbase *file;
    int64_t turns;
    assert(lockbase_generate("wheels = 7\ndeadends = [\"1******\"]", &file) == LOCKBASE_OK);
    assert(lockbase_turns(file, 2000000, &turns) == LOCKBASE_OK && turns == 8);
    lockbase_close(file);
}

static void each_generation_of_children_can_generate(int generations) {
    generate_on_threads();
    if (generations == 0) return;
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        each_generation_of_children_can_generate(generations - 1);
        _exit(0);
    }
    int status;
    assert(waitpid(child, &status, 0) == child && status == 0);
}

static void a_flipped_bit_anywhere_in_the_directory_is_damage(void) {
    static uint8_t bytes[1 << 14];
    FILE *stream = fopen("data/classic.lockbase", "rb");
    assert(stream);
    size_t length = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    for (size_t at = 10052; at < length; at++) {
        lockbase *file;
        bytes[at] ^= 1;
        assert(lockbase_open_bytes(bytes, length, &file) == LOCKBASE_DAMAGED);
        bytes[at] ^= 1;
    }
}

int main(void) {
    each_generation_of_children_can_generate(2);
    a_flipped_bit_anywhere_in_the_directory_is_damage();
    return 0;
}
