/* lockbase: the fewest turns to every code of a combination lock.
 *
 * A function that can fail returns a status, and lockbase_error() then says why. Null pointers
 * and short buffers are errors, never crashes. Text is UTF-8 and ends with a zero byte.
 *
 * A code is its index in the lock, first wheel most significant: on the classic lock, 0202 is 202.
 * Any number of threads may share a handle through the functions that take it as const, and
 * everything works in a forked child. */

#ifndef LOCKBASE_H
#define LOCKBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An open file or some puzzles to search, and the set that is chosen among them. */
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
    LOCKBASE_LIMIT = 8,        /* too large, or past a bound in the options */
    LOCKBASE_IO = 9,           /* the file cannot be read */
    LOCKBASE_INTERNAL = 10     /* a bug in lockbase */
};

/* The two answers that are not turns. */
enum { LOCKBASE_UNREACHABLE = -1, LOCKBASE_DEAD_END = -2 };

/* A run: one move, played some times in a row, and the code that is shown after that. */
typedef struct lockbase_run {
    uint32_t move;
    uint32_t times;
    uint64_t next;
} lockbase_run;

/* The last failure on this thread. The text lasts until the next one. */
const char *lockbase_error(void);

/* Opening. A file of one set has it chosen already. After a failure, *out is null. */

/* Copies a table file's bytes. The copy is checked, and so are a set's cells when it is chosen. */
lockbase_status lockbase_open_bytes(const uint8_t *bytes, size_t length, lockbase **out);
/* Reads a table file. */
lockbase_status lockbase_open_path(const char *path, lockbase **out);
/* Generates a table from a list of dead ends, or from a puzzle in TOML or JSON. A text of several
 * cases gives a set for each. */
lockbase_status lockbase_generate(const char *puzzle, lockbase **out);
/* The same, but each set counts to what a player is to reach. With no goal that is the text's
 * target, or else the start. */
lockbase_status lockbase_generate_game(const char *puzzle, lockbase **out);

/* The next three take `options`: null, or a JSON object such as {"maxMemory": 50000000}. Each has:
 * - maxMemory, the most bytes that making the handle, or any later call to it, may work in. It does
 *   not count a finished table;
 * - ignore, a list of the puzzle's keys or columns to skip, which would otherwise be errors;
 * - decimalNumbers, which if true refuses a code that is written as a JSON number, unless the
 *   lock's labels are 0 to 9. */

/* lockbase_generate, with options. With "game": true, it is lockbase_generate_game. */
lockbase_status lockbase_generate_with(const char *puzzle, const char *options, lockbase **out);
/* Makes a searching handle, which has no table and so is ready at once. It answers everything but
 * lockbase_bytes and lockbase_pick, though of several shortest routes or hints it may give another.
 * Its own options are game and maxExpanded. A call that would expand more codes than that,
 * by default 100000, is LOCKBASE_LIMIT. A code that is slow to expand counts as several, and
 * lockbase_turns_many has the whole bound for each code. Threads that share it take turns. */
lockbase_status lockbase_search(const char *puzzle, const char *options, lockbase **out);
/* Makes levels as `lockbase design` does, and gives a searching handle with a set for each. The
 * options are that command's flags: par, as a number or [least, most]; rising,
 * keepStart, randomLinks, randomDeadends, placeDeadends, minDetour, maxRoutes, minRuns, allowStuck,
 * count, name, seed and tries. LOCKBASE_NOT_FOUND if it finds too few. A lock of 2^64 codes or more
 * has no sets, so its levels are only in lockbase_designed. */
lockbase_status lockbase_design(const char *puzzle, const char *options, lockbase **out);

/* Frees a handle. Null is allowed. */
void lockbase_close(lockbase *file);

/* Chooses the set that the functions below ask about. A failure keeps the old choice. */
lockbase_status lockbase_choose(lockbase *file, const char *name);

/* Text comes back in a buffer of `capacity` bytes. If `length` is not null, it gets the length of
 * the text without its zero byte, even when the buffer is too short. A null buffer with a
 * capacity of 0 asks for just that. */

/* Solves one puzzle with no handle: for its target, or else from its start to a goal. The lock may
 * have 2^64 codes or more, as a large grid does, if its closed form is exact. *turns gets the fewest
 * turns, or -1 for no route, even when the buffer is too short. The text is the name of each move in
 * playing order, with a newline after it. The options are maxMemory, ignore and decimalNumbers. */
lockbase_status lockbase_solve(const char *puzzle, const char *options, int64_t *turns, char *buffer,
                               size_t capacity, size_t *length);

/* Reads the puzzles of a text, of any size, and solves nothing. The result is the JSON object
 * {"puzzles": [...], "notes": [...]}, in which each puzzle has:
 * - keys, its name, lock, start and goals, as the keys of a puzzle file;
 * - targets and expected, as the text gives them, with -1 for no route;
 * - deadend_count;
 * - presses, which for each cell of a grid lists the cells that pressing it advances by one. Cells
 *   are numbered from 0, in reading order.
 * It has the options of lockbase_solve. With the option "most", it stops after that many puzzles. */
lockbase_status lockbase_inspect(const char *puzzle, const char *options, char *buffer,
                                 size_t capacity, size_t *length);

/* What the reader had to say of the puzzle's text, each note ending with a newline. */
lockbase_status lockbase_notes(const lockbase *file, char *buffer, size_t capacity, size_t *length);
/* The levels of a handle from lockbase_design, a line of JSON each, to save or to generate. */
lockbase_status lockbase_designed(const lockbase *file, char *buffer, size_t capacity,
                                  size_t *length);

/* Sets are numbered from 0. These four leave the choice alone. */
lockbase_status lockbase_set_count(const lockbase *file, size_t *count);
lockbase_status lockbase_set_name(const lockbase *file, size_t set, char *buffer, size_t capacity,
                                  size_t *length);
lockbase_status lockbase_set_start(const lockbase *file, size_t set, char *buffer, size_t capacity,
                                   size_t *length);
/* What lockbase_turns gives for the set's start. LOCKBASE_NOT_FOUND if the set has no goal. */
lockbase_status lockbase_set_par(const lockbase *file, size_t set, int64_t *par);

/* The chosen set as JSON: labels, wrap, goals and has_deadends, and each move's name. For a game
 * whose text has both a goal and targets, `targets` lists those: they are codes to play from. */
lockbase_status lockbase_describe(const lockbase *file, char *buffer, size_t capacity,
                                  size_t *length);

/* A list comes back in a buffer of `capacity` items, and *count gets how many there are, even
 * when the buffer is too short. */

/* The whole file, to save. */
lockbase_status lockbase_bytes(const lockbase *file, uint8_t *bytes, size_t capacity,
                               size_t *count);

/* Wheels and their positions are numbered from 0. */
lockbase_status lockbase_wheel_count(const lockbase *file, size_t *count);
lockbase_status lockbase_position_count(const lockbase *file, size_t wheel, size_t *count);
/* A wheel's labels, one character a position. */
lockbase_status lockbase_labels(const lockbase *file, size_t wheel, char *buffer, size_t capacity,
                                size_t *length);
/* Gives 1 if a wheel wraps, and 0 if it stops at its ends. */
lockbase_status lockbase_wraps(const lockbase *file, size_t wheel, int32_t *wraps);
/* Where each wheel stands in a code. */
lockbase_status lockbase_positions(const lockbase *file, uint64_t code, uint32_t *positions,
                                   size_t capacity, size_t *count);
/* The code whose wheels stand at these `count` positions. */
lockbase_status lockbase_code_at(const lockbase *file, const uint32_t *positions, size_t count,
                                 uint64_t *code);

lockbase_status lockbase_parse(const lockbase *file, const char *text, uint64_t *code);
lockbase_status lockbase_format(const lockbase *file, uint64_t code, char *buffer, size_t capacity,
                                size_t *length);
lockbase_status lockbase_start(const lockbase *file, uint64_t *code);
/* The goals and the dead ends, in ascending order. */
lockbase_status lockbase_goals(const lockbase *file, uint64_t *codes, size_t capacity,
                               size_t *count);
lockbase_status lockbase_deadends(const lockbase *file, uint64_t *codes, size_t capacity,
                                  size_t *count);
/* 1 for a dead end, and 0 for any other code. It never searches. */
lockbase_status lockbase_is_deadend(const lockbase *file, uint64_t code, int32_t *is_dead);

/* The fewest turns from the start, or to the nearest goal if the set has goals; or else
 * LOCKBASE_UNREACHABLE or LOCKBASE_DEAD_END. Here and for hints and routes, a code outside the
 * lock is unreachable. Only lockbase_format, lockbase_positions and lockbase_play take it as
 * LOCKBASE_INVALID. */
lockbase_status lockbase_turns(const lockbase *file, uint64_t code, int64_t *turns);
/* The same for `count` codes. `turns` may be the array of codes itself, to answer in place. If it
 * begins further inside that array, the status is LOCKBASE_INVALID. */
lockbase_status lockbase_turns_many(const lockbase *file, const uint64_t *codes, size_t count,
                                    int64_t *turns);

/* Moves are numbered from 0. By default, 2w turns wheel w up and 2w + 1 turns it down. */

lockbase_status lockbase_move_count(const lockbase *file, size_t *count);
/* How far a move turns each wheel. */
lockbase_status lockbase_move_offsets(const lockbase *file, uint32_t move, int32_t *offsets,
                                      size_t capacity, size_t *count);
lockbase_status lockbase_move_name(const lockbase *file, uint32_t move, char *buffer,
                                   size_t capacity, size_t *length);
/* The move that undoes a move. LOCKBASE_NOT_FOUND if it is one-way and no other move does. */
lockbase_status lockbase_opposite(const lockbase *file, uint32_t move, uint32_t *opposite);
/* Where a move leads, dead end or not. LOCKBASE_NOT_FOUND if it would push a wheel past its end. */
lockbase_status lockbase_play(const lockbase *file, uint64_t code, uint32_t move, uint64_t *next);
/* The next move toward a goal, or back to the start of a set with none, and where it leads.
 * LOCKBASE_NOT_FOUND if the code is there already or has no route. */
lockbase_status lockbase_hint(const lockbase *file, uint64_t code, uint32_t *move, uint64_t *next);
/* The same, but it keeps to the move `last` for as long as that is a best one. */
lockbase_status lockbase_hint_after(const lockbase *file, uint64_t code, uint32_t last,
                                    uint32_t *move, uint64_t *next);
/* Every move that would do as a hint. There may be none. */
lockbase_status lockbase_best_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                    size_t capacity, size_t *count);
/* The codes of one shortest route in playing order, both ends included. *count gets how many
 * there are, even when `capacity` is less. */
lockbase_status lockbase_route(const lockbase *file, uint64_t code, uint64_t *codes,
                               size_t capacity, size_t *count);
/* The moves of that route. */
lockbase_status lockbase_route_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                     size_t capacity, size_t *count);
/* The runs of that route. */
lockbase_status lockbase_route_runs(const lockbase *file, uint64_t code, lockbase_run *runs,
                                    size_t capacity, size_t *count);
/* The moves of a shortest route with the fewest runs. This and the next two search, so a build with
 * no generator answers LOCKBASE_UNSUPPORTED. */
lockbase_status lockbase_simplest_moves(const lockbase *file, uint64_t code, uint32_t *moves,
                                        size_t capacity, size_t *count);
/* The runs of that route. */
lockbase_status lockbase_simplest_runs(const lockbase *file, uint64_t code, lockbase_run *runs,
                                       size_t capacity, size_t *count);
/* How many shortest routes a code has, as decimal text of up to 39 digits. */
lockbase_status lockbase_count_routes(const lockbase *file, uint64_t code, char *buffer,
                                      size_t capacity, size_t *length);
/* Draws a code that takes from `least` to `most` turns, and that the dead ends make at least
 * `min_detour` turns longer. The same seed draws the same code. */
lockbase_status lockbase_pick(const lockbase *file, uint32_t least, uint32_t most,
                              uint32_t min_detour, uint64_t seed, uint64_t *code);

#ifdef __cplusplus
}
#endif

#endif
