/* The functions of lockbase.h for tables, used well and badly. Run it from the repository's root. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "lockbase.h"

static void a_file_answers_codes_batches_routes_and_picks(void) {
    lockbase *file;
    uint64_t code, route[7], codes[] = {202, 201, 10000, 9};
    int64_t turns[4];
    size_t count;
    assert(lockbase_open_path("data/classic.lockbase", &file) == LOCKBASE_OK);
    assert(lockbase_parse(file, "0202", &code) == LOCKBASE_OK && code == 202);
    assert(lockbase_turns_many(file, codes, 4, turns) == LOCKBASE_OK);
    assert(turns[0] == 6 && turns[1] == LOCKBASE_DEAD_END);
    assert(turns[2] == LOCKBASE_UNREACHABLE && turns[3] == 1);
    assert(lockbase_route(file, 202, route, 7, &count) == LOCKBASE_OK);
    assert(count == 7 && route[0] == 0 && route[6] == 202);
    assert(lockbase_route(file, 201, route, 7, &count) == LOCKBASE_NOT_FOUND);
    assert(lockbase_pick(file, 6, 6, 2, 1, &code) == LOCKBASE_OK && code == 202);
    assert(lockbase_pick(file, 99, 99, 0, 1, &code) == LOCKBASE_NOT_FOUND);
    assert(lockbase_play(file, 0, 1, &code) == LOCKBASE_OK && code == 9000);
    lockbase_close(file);
}

static void a_pack_needs_a_choice_and_keeps_it_after_a_bad_one(void) {
    lockbase *file;
    uint64_t code;
    size_t count;
    char text[300];
    assert(lockbase_open_path("tests/golden/dense.lockbase", &file) == LOCKBASE_OK);
    assert(lockbase_start(file, &code) == LOCKBASE_AMBIGUOUS);
    assert(lockbase_set_count(file, &count) == LOCKBASE_OK && count == 4);
    assert(lockbase_set_name(file, 4, text, sizeof text, NULL) == LOCKBASE_NOT_FOUND);
    assert(lockbase_set_name(file, 2, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(lockbase_choose(file, text) == LOCKBASE_OK);
    assert(lockbase_choose(file, "absent") == LOCKBASE_NOT_FOUND);
    assert(lockbase_start(file, &code) == LOCKBASE_OK);
    assert(lockbase_format(file, code, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strcmp(text, "βAD") == 0);
    assert(lockbase_describe(file, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strstr(text, "\"goals\":[\"βBC\"]"));
    lockbase_close(file);
}

static void bytes_are_copied_and_checked(void) {
    static uint8_t bytes[1 << 14];
    FILE *stream = fopen("data/classic.lockbase", "rb");
    assert(stream);
    size_t length = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);

    lockbase *file, *damaged;
    int64_t turns;
    assert(lockbase_open_bytes(bytes, length, &file) == LOCKBASE_OK);
    assert(lockbase_open_bytes(bytes, length - 1, &damaged) == LOCKBASE_DAMAGED);
    memset(bytes + 100, 7, 1000);
    assert(lockbase_open_bytes(bytes, length, &damaged) == LOCKBASE_DAMAGED && !damaged);
    assert(lockbase_turns(file, 202, &turns) == LOCKBASE_OK && turns == 6);
    lockbase_close(file);
}

static void mistakes_get_a_status_and_a_reason(void) {
    lockbase *file;
    uint64_t code, route[2];
    uint32_t move;
    int64_t turns;
    size_t length;
    char text[4];
    assert(lockbase_open_path("absent", &file) == LOCKBASE_IO);
    assert(lockbase_generate("wheels = 3\nwrop = true", &file) == LOCKBASE_INVALID);
    assert(strstr(lockbase_error(), "puzzle:2: unknown key"));
    assert(lockbase_generate(NULL, &file) == LOCKBASE_NULL);
    assert(lockbase_generate("", NULL) == LOCKBASE_NULL);
    assert(lockbase_open_bytes(NULL, 9, &file) == LOCKBASE_NULL);
    assert(lockbase_turns(NULL, 0, &turns) == LOCKBASE_NULL);
    assert(lockbase_choose(NULL, "a") == LOCKBASE_NULL);
    lockbase_close(NULL);

    assert(lockbase_generate("", &file) == LOCKBASE_OK);
    assert(lockbase_turns(file, 0, NULL) == LOCKBASE_NULL);
    assert(lockbase_turns_many(file, NULL, 1, &turns) == LOCKBASE_NULL);
    assert(lockbase_turns_many(file, NULL, 0, NULL) == LOCKBASE_OK);
    assert(lockbase_parse(file, "\xff", &code) == LOCKBASE_INVALID);
    assert(lockbase_format(file, 10000, text, sizeof text, NULL) == LOCKBASE_INVALID);
    assert(lockbase_move_name(file, 8, text, sizeof text, NULL) == LOCKBASE_INVALID);
    assert(lockbase_hint(file, 0, &move, &code) == LOCKBASE_NOT_FOUND);
    assert(lockbase_format(file, 0, NULL, 9, NULL) == LOCKBASE_NULL);
    assert(lockbase_format(file, 0, text, sizeof text, NULL) == LOCKBASE_SHORT_BUFFER);
    assert(lockbase_format(file, 0, NULL, 0, &length) == LOCKBASE_SHORT_BUFFER && length == 4);
    assert(lockbase_route(file, 2, route, 2, &length) == LOCKBASE_SHORT_BUFFER && length == 3);
    lockbase_close(file);
}

static void a_game_gives_its_shape_routes_notes_and_bytes(void) {
    lockbase *file, *copy;
    uint8_t bytes[16384];
    uint32_t list[8], move;
    int32_t offsets[4];
    uint64_t next;
    size_t count;
    char text[256];
    assert(lockbase_generate_game("deadends = [988], target = \"0028\"", &file) == LOCKBASE_OK);
    assert(lockbase_notes(file, text, sizeof text, NULL) == LOCKBASE_OK && strstr(text, "0988"));
    assert(lockbase_wheel_count(file, &count) == LOCKBASE_OK && count == 4);
    assert(lockbase_position_count(file, 3, &count) == LOCKBASE_OK && count == 10);
    assert(lockbase_position_count(file, 4, &count) == LOCKBASE_INVALID);
    assert(lockbase_positions(file, 28, list, 8, &count) == LOCKBASE_OK && list[2] == 2);
    assert(lockbase_move_count(file, &count) == LOCKBASE_OK && count == 8);
    assert(lockbase_move_offsets(file, 7, offsets, 4, &count) == LOCKBASE_OK && offsets[3] == -1);
    assert(lockbase_best_moves(file, 0, list, 8, &count) == LOCKBASE_OK && count == 2);
    assert(lockbase_best_moves(file, 28, NULL, 0, &count) == LOCKBASE_OK && count == 0);
    assert(lockbase_hint_after(file, 9, 7, &move, &next) == LOCKBASE_OK && move == 7 && next == 8);
    assert(lockbase_route_moves(file, 0, list, 3, &count) == LOCKBASE_SHORT_BUFFER && count == 4);
    assert(lockbase_simplest_moves(file, 0, list, 8, &count) == LOCKBASE_OK && list[0] == list[1]);
    assert(lockbase_count_routes(file, 0, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strcmp(text, "6") == 0);
    assert(lockbase_bytes(file, bytes, sizeof bytes, &count) == LOCKBASE_OK);
    assert(lockbase_open_bytes(bytes, count, &copy) == LOCKBASE_OK);
    lockbase_close(copy);
    lockbase_close(file);
}

static void a_batch_is_answered_in_place_but_never_over_later_codes(void) {
    enum { COUNT = 3000 };
    static uint64_t codes[COUNT];
    static int64_t apart[COUNT];
    lockbase *file;
    assert(lockbase_open_path("data/classic.lockbase", &file) == LOCKBASE_OK);
    for (size_t at = 0; at < COUNT; at++) codes[at] = at;
    assert(lockbase_turns_many(file, codes, COUNT, apart) == LOCKBASE_OK);
    assert(lockbase_turns_many(file, codes, COUNT - 1, (int64_t *)codes + 1) == LOCKBASE_INVALID);
    assert(lockbase_turns_many(file, codes, COUNT, (int64_t *)codes) == LOCKBASE_OK);
    assert(apart[201] == LOCKBASE_DEAD_END && memcmp(codes, apart, sizeof apart) == 0);
    lockbase_close(file);
}

int main(void) {
    a_batch_is_answered_in_place_but_never_over_later_codes();
    a_game_gives_its_shape_routes_notes_and_bytes();
    a_file_answers_codes_batches_routes_and_picks();
    a_pack_needs_a_choice_and_keeps_it_after_a_bad_one();
    bytes_are_copied_and_checked();
    mistakes_get_a_status_and_a_reason();
    puts("the C interface works");
    return 0;
}
