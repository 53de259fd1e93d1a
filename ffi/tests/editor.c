/* What a level editor uses: searching, designing, and the parts of a level. */

#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "lockbase.h"

static const char PACK[] =
    "{\"name\": \"hall\", \"goal\": \"0028\", \"deadends\": [\"0988\", \"0001\"]}\n"
    "{\"name\": \"shut\", \"labels\": \"ABC\", \"wrap\": false, \"start\": \"A\", \"goal\": \"C\","
    " \"deadends\": [\"B\"], \"moves\": [{\"turn\": [1], \"reversible\": false}]}\n"
    "{\"name\": \"open\", \"start\": \"0005\"}\n";

/* Both kinds of handle must pass this. */
static void a_pack_lists_its_levels_and_their_parts(lockbase *file) {
    char text[16];
    int64_t par;
    int32_t wraps;
    uint32_t move, positions[] = {0, 0, 2, 8};
    uint64_t code, codes[2];
    lockbase_run runs[2];
    size_t count;
    assert(lockbase_set_par(file, 0, &par) == LOCKBASE_OK && par == 4);
    assert(lockbase_set_par(file, 1, &par) == LOCKBASE_OK && par == LOCKBASE_UNREACHABLE);
    assert(lockbase_set_par(file, 2, &par) == LOCKBASE_NOT_FOUND);
    assert(lockbase_set_start(file, 2, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strcmp(text, "0005") == 0);
    assert(lockbase_set_start(file, 3, text, sizeof text, NULL) == LOCKBASE_NOT_FOUND);
    assert(lockbase_start(file, &code) == LOCKBASE_AMBIGUOUS);

    assert(lockbase_choose(file, "hall") == LOCKBASE_OK);
    assert(lockbase_choose(file, "absent") == LOCKBASE_NOT_FOUND);
    assert(lockbase_goals(file, codes, 2, &count) == LOCKBASE_OK && count == 1 && codes[0] == 28);
    assert(lockbase_deadends(file, NULL, 0, &count) == LOCKBASE_SHORT_BUFFER && count == 2);
    assert(lockbase_deadends(file, NULL, 2, &count) == LOCKBASE_NULL);
    assert(lockbase_deadends(file, codes, 2, &count) == LOCKBASE_OK);
    assert(codes[0] == 1 && codes[1] == 988);
    assert(lockbase_code_at(file, positions, 4, &code) == LOCKBASE_OK && code == 28);
    assert(lockbase_code_at(file, positions, 3, &code) == LOCKBASE_INVALID);
    assert(lockbase_code_at(file, NULL, 4, &code) == LOCKBASE_NULL);
    assert(lockbase_opposite(file, 7, &move) == LOCKBASE_OK && move == 6);
    assert(lockbase_opposite(file, 8, &move) == LOCKBASE_INVALID);
    assert(lockbase_route_runs(file, 20, runs, 2, &count) == LOCKBASE_OK && count == 1);
    assert(runs[0].move == 7 && runs[0].times == 2 && runs[0].next == 28);
    assert(lockbase_simplest_runs(file, 0, runs, 2, &count) == LOCKBASE_OK && count == 2);
    assert(runs[0].times == 2 && runs[1].times == 2 && runs[1].next == 28);
    assert(lockbase_hint(file, 29, &move, &code) == LOCKBASE_OK && move == 7 && code == 28);

    assert(lockbase_choose(file, "shut") == LOCKBASE_OK);
    assert(lockbase_labels(file, 0, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(strcmp(text, "ABC") == 0);
    assert(lockbase_wraps(file, 0, &wraps) == LOCKBASE_OK && wraps == 0);
    assert(lockbase_wraps(file, 1, &wraps) == LOCKBASE_INVALID);
    assert(lockbase_opposite(file, 0, &move) == LOCKBASE_NOT_FOUND);
    assert(lockbase_simplest_runs(file, 0, runs, 2, &count) == LOCKBASE_NOT_FOUND);
    assert(lockbase_designed(file, text, sizeof text, NULL) == LOCKBASE_UNSUPPORTED);
    lockbase_close(file);
}

static void a_search_keeps_to_its_bound_and_has_no_table(void) {
    lockbase *lock;
    uint64_t code, codes[] = {7, 5555555555555555};
    int64_t turns[2];
    size_t count;
    const char *puzzle = "wheels = 16\ndeadends = [\"0000000000000009\"]";
    assert(lockbase_search(puzzle, "{\"maxExpanded\": 60}", &lock) == LOCKBASE_OK);
    assert(lockbase_turns_many(lock, codes, 2, turns) == LOCKBASE_LIMIT);
    assert(strstr(lockbase_error(), "limit of 60 expanded codes"));
    assert(lockbase_turns(lock, 3, turns) == LOCKBASE_OK && turns[0] == 3);
    assert(lockbase_bytes(lock, NULL, 0, &count) == LOCKBASE_UNSUPPORTED);
    assert(lockbase_pick(lock, 1, 2, 0, 0, &code) == LOCKBASE_UNSUPPORTED);
    lockbase_close(lock);

    assert(lockbase_search(puzzle, NULL, &lock) == LOCKBASE_OK);
    assert(lockbase_turns_many(lock, codes, 2, turns) == LOCKBASE_OK);
    assert(turns[0] == 5 && turns[1] == 80);
    lockbase_close(lock);
}

static void designed_levels_can_be_played_and_saved(void) {
    lockbase *made, *table;
    char text[1000];
    int64_t par;
    const char *wanted = "{\"par\": [4, 9], \"rising\": true, \"randomLinks\": 2, \"count\": 2}";
    assert(lockbase_design("wheels = 3\nstart = \"001\"", wanted, &made) == LOCKBASE_OK);
    assert(lockbase_set_par(made, 1, &par) == LOCKBASE_OK && par == 9);
    assert(lockbase_notes(made, text, sizeof text, NULL) == LOCKBASE_OK && strstr(text, "ignored"));
    assert(lockbase_designed(made, text, sizeof text, NULL) == LOCKBASE_OK);
    assert(lockbase_generate(text, &table) == LOCKBASE_OK);
    assert(lockbase_set_par(table, 0, &par) == LOCKBASE_OK && par == 4);
    lockbase_close(table);
    lockbase_close(made);

    assert(lockbase_design("", "{\"par\": 21}", &made) == LOCKBASE_NOT_FOUND && made == NULL);
    assert(strstr(lockbase_error(), "the highest is 20"));
}

static void bad_options_are_named(void) {
    lockbase *file;
    assert(lockbase_generate_with("wheels = 6", "{\"maxMemory\": 9999}", &file) == LOCKBASE_LIMIT);
    assert(lockbase_generate_with("", "{\"maxExpanded\": 5}", &file) == LOCKBASE_INVALID);
    assert(strstr(lockbase_error(), "unknown field `maxExpanded`, expected `game`"));
    assert(lockbase_search("", "{\"maxExpanded\": -1}", &file) == LOCKBASE_INVALID);
    assert(strstr(lockbase_error(), "option maxExpanded: invalid value"));
    assert(lockbase_search("{\"goal\": 1, \"stars\": 3}", NULL, &file) == LOCKBASE_INVALID);
    assert(strstr(lockbase_error(), "unknown key \"stars\""));
    assert(lockbase_search("{\"goal\": 1, \"stars\": 3}", "{\"ignore\": [\"stars\"]}", &file) == LOCKBASE_OK);
    lockbase_close(file);
    assert(lockbase_search("", "[]", &file) == LOCKBASE_INVALID);
    assert(lockbase_search("[{\"name\": \"a\"}, {\"name\": \"a\"}]", NULL, &file) == LOCKBASE_INVALID);
    assert(lockbase_design("", NULL, &file) == LOCKBASE_INVALID);
    assert(lockbase_design("", "{\"par\": [9, 4]}", &file) == LOCKBASE_INVALID);
    assert(lockbase_design(PACK, "{\"par\": 1}", &file) == LOCKBASE_INVALID);
}

static void one_call_solves_a_puzzle_of_any_size(void) {
    char moves[16], big[128] = "grid = '8x8'\nstart = '";
    int64_t turns;
    size_t length;
    assert(lockbase_solve("target = '0019'", NULL, &turns, moves, sizeof moves, NULL) == LOCKBASE_OK);
    assert(turns == 2 && strcmp(moves, "3+\n4-\n") == 0);
    assert(lockbase_solve("grid = 1x2, start = 10", "{}", &turns, moves, sizeof moves, NULL) == LOCKBASE_OK);
    assert(turns == -1 && moves[0] == 0);
    memset(big + strlen(big), '1', 64);
    strcat(big, "'");
    assert(lockbase_solve(big, NULL, &turns, moves, sizeof moves, &length) == LOCKBASE_SHORT_BUFFER);
    assert(turns == 40 && length == 40 * strlen("r1c1\n"));
    assert(lockbase_solve(big, NULL, NULL, moves, sizeof moves, NULL) == LOCKBASE_NULL);
    assert(lockbase_solve(big, "{\"game\": true}", &turns, NULL, 0, NULL) == LOCKBASE_INVALID);
    assert(lockbase_solve(PACK, NULL, &turns, NULL, 0, NULL) == LOCKBASE_INVALID);

    lockbase *file;
    char level[512];
    assert(lockbase_search(big, NULL, &file) == LOCKBASE_INVALID && strstr(lockbase_error(), "use solve"));
    assert(lockbase_design("grid = '8x8'", "{\"par\": 3}", &file) == LOCKBASE_OK);
    assert(lockbase_designed(file, level, sizeof level, NULL) == LOCKBASE_OK);
    assert(lockbase_turns(file, 0, &turns) == LOCKBASE_UNSUPPORTED);
    lockbase_close(file);
    assert(lockbase_solve(level, NULL, &turns, moves, sizeof moves, NULL) == LOCKBASE_OK && turns == 3);
}

static void a_grid_tells_its_presses(void) {
    char json[512];
    size_t length;
    assert(lockbase_inspect("grid = '1x3'", NULL, json, sizeof json, NULL) == LOCKBASE_OK);
    assert(strstr(json, "\"presses\":[[0,1],[0,1,2],[1,2]]"));
    assert(lockbase_inspect("grid = '1x3'", NULL, NULL, 0, &length) == LOCKBASE_SHORT_BUFFER);
    assert(length == strlen(json));
}

int main(void) {
    lockbase *file;
    assert(lockbase_generate_with(PACK, NULL, &file) == LOCKBASE_OK);
    a_pack_lists_its_levels_and_their_parts(file);
    assert(lockbase_search(PACK, NULL, &file) == LOCKBASE_OK);
    a_pack_lists_its_levels_and_their_parts(file);
    a_search_keeps_to_its_bound_and_has_no_table();
    designed_levels_can_be_played_and_saved();
    bad_options_are_named();
    one_call_solves_a_puzzle_of_any_size();
    a_grid_tells_its_presses();
    puts("the C interface serves an editor");
    return 0;
}
