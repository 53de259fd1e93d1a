/* Every function that the second release added to lockbase.h. Run it from the repository's root. */

#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "lockbase.h"

static void a_game_gives_its_shape(const lockbase *game) {
    size_t count;
    uint32_t positions[4];
    int32_t offsets[4];
    assert(lockbase_wheel_count(game, &count) == LOCKBASE_OK && count == 4);
    assert(lockbase_position_count(game, 3, &count) == LOCKBASE_OK && count == 10);
    assert(lockbase_position_count(game, 4, &count) == LOCKBASE_INVALID);
    assert(lockbase_positions(game, 28, positions, 4, &count) == LOCKBASE_OK);
    assert(count == 4 && positions[2] == 2 && positions[3] == 8);
    assert(lockbase_positions(game, 10000, positions, 4, &count) == LOCKBASE_INVALID);
    assert(lockbase_move_count(game, &count) == LOCKBASE_OK && count == 8);
    assert(lockbase_move_offsets(game, 7, offsets, 4, &count) == LOCKBASE_OK);
    assert(count == 4 && offsets[0] == 0 && offsets[3] == -1);
}

static void a_game_gives_hints_and_routes(const lockbase *game) {
    size_t count;
    uint32_t move, moves[4];
    uint64_t next;
    char text[40];
    assert(lockbase_best_moves(game, 0, moves, 4, &count) == LOCKBASE_OK);
    assert(count == 2 && moves[0] == 4 && moves[1] == 7);
    assert(lockbase_best_moves(game, 28, NULL, 0, &count) == LOCKBASE_OK && count == 0);
    assert(lockbase_hint_after(game, 9, 7, &move, &next) == LOCKBASE_OK && move == 7 && next == 8);
    assert(lockbase_route_moves(game, 0, moves, 3, &count) == LOCKBASE_SHORT_BUFFER && count == 4);
    assert(lockbase_route_moves(game, 0, moves, 4, &count) == LOCKBASE_OK);
    assert(moves[0] == 4 && moves[1] == 4 && moves[2] == 7 && moves[3] == 7);
    assert(lockbase_route_moves(game, 988, moves, 4, &count) == LOCKBASE_NOT_FOUND);
    assert(lockbase_simplest_moves(game, 0, moves, 4, &count) == LOCKBASE_OK);
    assert(count == 4 && moves[0] == moves[1] && moves[2] == moves[3]);
    assert(lockbase_count_routes(game, 0, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strcmp(text, "6") == 0);
}

static void a_game_gives_its_notes_and_bytes(const lockbase *game) {
    static uint8_t bytes[1 << 14];
    char text[300];
    size_t length;
    lockbase *copy;
    int64_t turns;
    assert(lockbase_notes(game, text, sizeof text, &length) == LOCKBASE_OK);
    assert(strstr(text, "0988") && text[length - 1] == '\n');
    assert(lockbase_bytes(game, bytes, sizeof bytes, &length) == LOCKBASE_OK);
    assert(lockbase_open_bytes(bytes, length, &copy) == LOCKBASE_OK);
    assert(lockbase_turns(copy, 0, &turns) == LOCKBASE_OK && turns == 4);
    lockbase_close(copy);
}

static void json_with_several_cases_gives_a_set_for_each(void) {
    lockbase *file;
    size_t count;
    assert(lockbase_generate("[{\"name\": \"a\"}, {\"name\": \"b\"}]", &file) == LOCKBASE_OK);
    assert(lockbase_set_count(file, &count) == LOCKBASE_OK && count == 2);
    lockbase_close(file);
}

int main(void) {
    lockbase *game;
    assert(lockbase_generate_game("deadends = [988], target = \"0028\"", &game) == LOCKBASE_OK);
    a_game_gives_its_shape(game);
    a_game_gives_hints_and_routes(game);
    a_game_gives_its_notes_and_bytes(game);
    lockbase_close(game);
    json_with_several_cases_gives_a_set_for_each();
    return 0;
}
