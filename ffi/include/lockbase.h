/* lockbase: the fewest turns to every code of a combination lock. docs/embedding.md has an example,
 * and docs/concepts.md defines the terms.
 *
 * Nearly every function returns a status, and writes its result through its last pointer arguments.
 * After a failure, lockbase_error() describes it. Null pointers and short buffers are reported as
 * errors. Strings are zero-terminated UTF-8.
 *
 * A code is passed as its index in the lock, with the first wheel most significant: on the classic
 * lock, 0202 is 202. Any number of threads may call the functions that take a const handle, and
 * every function works in a forked child. */

#ifndef LOCKBASE_H
#define LOCKBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A handle. It holds either a table file or puzzles to search, and remembers which of its sets
 * (named puzzles) is chosen. */
typedef struct lockbase lockbase;

/* Later versions may add statuses. */
typedef int32_t lockbase_status;
enum {
    LOCKBASE_OK = 0,
    LOCKBASE_NULL = 1,         /* a pointer is null */
    LOCKBASE_SHORT_BUFFER = 2, /* the buffer is too short; its length, if asked for, is set */
    LOCKBASE_INVALID = 3,      /* bad text, or a number out of range */
    LOCKBASE_DAMAGED = 4,      /* not a table file, or a damaged one */
    LOCKBASE_UNSUPPORTED = 5,  /* a newer file, or something that this table or build cannot do */
    LOCKBASE_NOT_FOUND = 6,    /* no such set, hint, route, code or level */
    LOCKBASE_AMBIGUOUS = 7,    /* the file holds several sets; choose one */
    LOCKBASE_LIMIT = 8,        /* too large, or past a limit in the options */
    LOCKBASE_IO = 9,           /* the file cannot be read */
    LOCKBASE_INTERNAL = 10     /* a bug in lockbase */
};

/* The answers that mean there is no route. */
enum { LOCKBASE_UNREACHABLE = -1, LOCKBASE_DEAD_END = -2 };

/* A run: one move played `times` times in a row, and the code that this leads to. */
typedef struct lockbase_run {
    uint32_t move;
    uint32_t times;
    uint64_t next;
} lockbase_run;

/* Returns the message of this thread's last failure. It stays valid until the next failure. */
const char *lockbase_error(void);

/* These functions create a handle. If it has only one set, that set is already chosen. After a
 * failure, *out is null. */

/* Opens a copy of a table file's bytes. Each table is tested against its checksum when it is
 * chosen. */
lockbase_status lockbase_open_bytes(const uint8_t *bytes, size_t length, lockbase **out);
/* Reads a table file into memory. */
lockbase_status lockbase_open_path(const char *path, lockbase **out);
/* Generates a table from a string that holds a list of dead ends, or a puzzle in TOML or JSON. If
 * the string holds several puzzles, each becomes a set. */
lockbase_status lockbase_generate(const char *puzzle, lockbase **out);
/* Like lockbase_generate, but gives a goal to each puzzle that has none, so that hints lead to it.
 * That goal is the puzzle's target, or else its start. */
lockbase_status lockbase_generate_game(const char *puzzle, lockbase **out);

/* The next three functions take `options`, which is null or a JSON object such as {"maxMemory":
 * 50000000}. All three accept these options:
 * - maxMemory: the most working memory, in bytes, for this call and for each later call on the
 *   handle. A finished table does not count.
 * - ignore: a list of the puzzle's keys or CSV columns to skip, which would otherwise be errors.
 * - decimalNumbers: if true, a code that is written as a JSON number is an error, unless the lock's
 *   labels are 0 to 9. */

/* Like lockbase_generate, but with options. With "game": true, it acts like lockbase_generate_game. */
lockbase_status lockbase_generate_with(const char *puzzle, const char *options, lockbase **out);
/* Creates a search handle, which answers each query by searching, so there is no table to generate.
 * It supports every function except lockbase_bytes and lockbase_pick. When several routes or hints
 * are equally short, it may choose a different one than a table. Threads that share it take turns.
 * It also accepts these options:
 * - game: if true, puzzles get goals as in lockbase_generate_game.
 * - maxExpanded: a call fails with LOCKBASE_LIMIT after examining this many codes (default 100000).
 *   A code that is slow to examine counts as several. In lockbase_turns_many the limit applies to
 *   each code separately. */
lockbase_status lockbase_search(const char *puzzle, const char *options, lockbase **out);
/* Creates levels as `lockbase design` does, and opens a search handle with a set for each level.
 * The options are that command's flags: par (a number or [least, most]), rising, keepStart,
 * randomLinks, randomDeadends, placeDeadends, minDetour, maxRoutes, minRuns, allowStuck, count,
 * name, seed and tries. Fails with LOCKBASE_NOT_FOUND if it finds too few levels. For a lock of
 * 2^64 codes or more the handle has no sets, so read the levels with lockbase_designed. */
lockbase_status lockbase_design(const char *puzzle, const char *options, lockbase **out);

/* Frees a handle. Null is allowed. */
void lockbase_close(lockbase *file);

/* Chooses the set that later queries use. After a failure, the previous choice remains. */
lockbase_status lockbase_choose(lockbase *file, const char *name);

/* A function that gets a string writes it to `buffer`, which holds `capacity` bytes. If `length` is
 * not null, it receives the string's length without the zero byte, even when the buffer is too
 * short. To get only the length, pass a null buffer and a capacity of 0. */

/* Solves one puzzle without a handle: finds a shortest route for its target, or from its start to a
 * goal if it has no target. *turns receives the fewest turns, or -1 for no route, even when the
 * buffer is too short. The string lists the moves' names in playing order, each followed by a
 * newline. The lock may have 2^64 codes or more, as a large grid does, if its closed form is exact.
 * The options are maxMemory, ignore and decimalNumbers. */
lockbase_status lockbase_solve(const char *puzzle, const char *options, int64_t *turns, char *buffer,
                               size_t capacity, size_t *length);

/* Parses puzzles of any size without solving them. The result is the JSON object {"puzzles": [...],
 * "notes": [...]}, in which each puzzle has these fields:
 * - keys: its name, lock, start and goals, as in a puzzle file.
 * - targets and expected: as the input gives them, with -1 for no route.
 * - deadend_count: the number of dead ends.
 * - presses: for each cell of a grid, the cells that pressing it advances by one. Cells are
 *   numbered from 0, in reading order.
 * The options are those of lockbase_solve, plus "most", which limits the number of puzzles. */
lockbase_status lockbase_inspect(const char *puzzle, const char *options, char *buffer,
                                 size_t capacity, size_t *length);

/* Gets the notes from parsing the puzzle, such as skipped lines. Each ends with a newline. */
lockbase_status lockbase_notes(const lockbase *file, char *buffer, size_t capacity, size_t *length);
/* Gets the levels of a handle from lockbase_design, as JSON Lines for lockbase_generate. */
lockbase_status lockbase_designed(const lockbase *file, char *buffer, size_t capacity,
                                  size_t *length);

/* Sets are numbered from 0. The next four functions do not change the chosen set. */
lockbase_status lockbase_set_count(const lockbase *file, size_t *count);
lockbase_status lockbase_set_name(const lockbase *file, size_t set, char *buffer, size_t capacity,
                                  size_t *length);
lockbase_status lockbase_set_start(const lockbase *file, size_t set, char *buffer, size_t capacity,
                                   size_t *length);
/* Gets the answer for the set's start, as lockbase_turns would. Fails with LOCKBASE_NOT_FOUND if
 * the set has no goal. */
lockbase_status lockbase_set_par(const lockbase *file, size_t set, int64_t *par);

/* Gets the chosen set as JSON, with its labels, wrap, goals, has_deadends and the names of its
 * moves. If a game's puzzle has both a goal and targets, `targets` lists the codes to play from. */
lockbase_status lockbase_describe(const lockbase *file, char *buffer, size_t capacity,
                                  size_t *length);

/* A function that gets a list writes it to a buffer of `capacity` items. *count receives the length
 * of the list, even when the buffer is too short. */

/* Gets the bytes of the table file, so that you can save it. */
lockbase_status lockbase_bytes(const lockbase *file, uint8_t *bytes, size_t capacity,
                               size_t *count);

/* Wheels and their positions are numbered from 0. */
lockbase_status lockbase_wheel_count(const lockbase *file, size_t *count);
lockbase_status lockbase_position_count(const lockbase *file, size_t wheel, size_t *count);
/* Gets a wheel's labels, one character for each position. */
lockbase_status lockbase_labels(const lockbase *file, size_t wheel, char *buffer, size_t capacity,
                                size_t *length);
/* Sets *wraps to 1 if the wheel wraps, and to 0 if it stops at its ends. */
lockbase_status lockbase_wraps(const lockbase *file, size_t wheel, int32_t *wraps);
/* Gets each wheel's position in a code. */
lockbase_status lockbase_positions(const lockbase *file, uint64_t code, uint32_t *positions,
                                   size_t capacity, size_t *count);
/* Gets the code that has these `count` wheel positions. */
lockbase_status lockbase_code_at(const lockbase *file, const uint32_t *positions, size_t count,
                                 uint64_t *code);

lockbase_status lockbase_parse(const lockbase *file, const char *text, uint64_t *code);
lockbase_status lockbase_format(const lockbase *file, uint64_t code, char *buffer, size_t capacity,
                                size_t *length);
lockbase_status lockbase_start(const lockbase *file, uint64_t *code);
/* These get the goals and the dead ends, in ascending order. */
lockbase_status lockbase_goals(const lockbase *file, uint64_t *codes, size_t capacity,
                               size_t *count);
lockbase_status lockbase_deadends(const lockbase *file, uint64_t *codes, size_t capacity,
                                  size_t *count);
/* Sets *is_dead to 1 for a dead end, and to 0 for any other code. It never searches. */
lockbase_status lockbase_is_deadend(const lockbase *file, uint64_t code, int32_t *is_dead);

/* Gets the fewest turns from the start to `code`, or from `code` to the nearest goal if the set has
 * goals. With no route, the answer is LOCKBASE_UNREACHABLE or LOCKBASE_DEAD_END. Turns, hints and
 * routes treat a code outside the lock as unreachable, but lockbase_format, lockbase_positions and
 * lockbase_play reject it with LOCKBASE_INVALID. */
lockbase_status lockbase_turns(const lockbase *file, uint64_t code, int64_t *turns);
/* Like lockbase_turns, but for `count` codes. `turns` may be the `codes` array itself, to answer in
 * place. If `turns` starts later inside that array, the status is LOCKBASE_INVALID. */
lockbase_status lockbase_turns_many(const lockbase *file, const uint64_t *codes, size_t count,
                                    int64_t *turns);

/* Moves are numbered from 0. By default, 2w turns wheel w up and 2w + 1 turns it down. */

lockbase_status lockbase_move_count(const lockbase *file, size_t *count);
/* Gets the steps that a move turns each wheel. */
lockbase_status lockbase_move_offsets(const lockbase *file, uint32_t move, int32_t *offsets,
                                      size_t capacity, size_t *count);
lockbase_status lockbase_move_name(const lockbase *file, uint32_t move, char *buffer,
                                   size_t capacity, size_t *length);
/* Gets the move that undoes `move`. Fails with LOCKBASE_NOT_FOUND if there is none. */
lockbase_status lockbase_opposite(const lockbase *file, uint32_t move, uint32_t *opposite);
/* Gets the code that a move leads to, even if it is a dead end. Fails with LOCKBASE_NOT_FOUND if
 * the move would push a wheel past its end. */
lockbase_status lockbase_play(const lockbase *file, uint64_t code, uint32_t move, uint64_t *next);
/* Gets the next move toward a goal, or toward the start if the set has no goal, and the code that
 * the move leads to. Fails with LOCKBASE_NOT_FOUND if the code is already there or has no route. */
lockbase_status lockbase_hint(const lockbase *file, uint64_t code, uint32_t *move, uint64_t *next);
/* Like lockbase_hint, but prefers to repeat the move `last` if that is also a best move. */
lockbase_status lockbase_hint_after(const lockbase *file, uint64_t code, uint32_t last,
                                    uint32_t *move, uint64_t *next);
/* Gets every move that would be a valid hint. The list may be empty. */
lockbase_status lockbase_best_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                    size_t capacity, size_t *count);
/* Gets the codes along one shortest route in playing order, including both ends. */
lockbase_status lockbase_route(const lockbase *file, uint64_t code, uint64_t *codes,
                               size_t capacity, size_t *count);
/* Gets the moves of the route that lockbase_route gets. */
lockbase_status lockbase_route_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                     size_t capacity, size_t *count);
/* Gets the runs of the route that lockbase_route gets. */
lockbase_status lockbase_route_runs(const lockbase *file, uint64_t code, lockbase_run *runs,
                                    size_t capacity, size_t *count);
/* Gets the moves of a shortest route with the fewest runs. In the read-only build, this function
 * and the next two fail with LOCKBASE_UNSUPPORTED. */
lockbase_status lockbase_simplest_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                        size_t capacity, size_t *count);
/* Gets the runs of the route that lockbase_simplest_moves gets. */
lockbase_status lockbase_simplest_runs(const lockbase *file, uint64_t code, lockbase_run *runs,
                                       size_t capacity, size_t *count);
/* Gets the number of shortest routes, as a decimal string of up to 39 digits. */
lockbase_status lockbase_count_routes(const lockbase *file, uint64_t code, char *buffer,
                                      size_t capacity, size_t *length);
/* Picks a random code that takes from `least` to `most` turns, of which the dead ends add at least
 * `min_detour`. The same seed gives the same code. */
lockbase_status lockbase_pick(const lockbase *file, uint32_t least, uint32_t most,
                              uint32_t min_detour, uint64_t seed, uint64_t *code);

#ifdef __cplusplus
}
#endif

#endif
