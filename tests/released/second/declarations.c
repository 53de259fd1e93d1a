/* Today's lockbase.h must still declare all that the second release did, with the same types.
 * The angle brackets skip the released copy beside this file. Compiling it is the test. */

#include <lockbase.h>

#define HAS_VALUE(name, value) _Static_assert(name == value, #name " has changed")
#define HAS_TYPE(name, result, ...) \
    _Static_assert(_Generic(&name, result (*)(__VA_ARGS__): 1, default: 0), #name " has changed")

HAS_VALUE(LOCKBASE_OK, 0);
HAS_VALUE(LOCKBASE_NULL, 1);
HAS_VALUE(LOCKBASE_SHORT_BUFFER, 2);
HAS_VALUE(LOCKBASE_INVALID, 3);
HAS_VALUE(LOCKBASE_DAMAGED, 4);
HAS_VALUE(LOCKBASE_UNSUPPORTED, 5);
HAS_VALUE(LOCKBASE_NOT_FOUND, 6);
HAS_VALUE(LOCKBASE_AMBIGUOUS, 7);
HAS_VALUE(LOCKBASE_LIMIT, 8);
HAS_VALUE(LOCKBASE_IO, 9);
HAS_VALUE(LOCKBASE_INTERNAL, 10);
HAS_VALUE(LOCKBASE_UNREACHABLE, -1);
HAS_VALUE(LOCKBASE_DEAD_END, -2);

HAS_TYPE(lockbase_error, const char *, void);
HAS_TYPE(lockbase_open_bytes, int32_t, const uint8_t *, size_t, lockbase **);
HAS_TYPE(lockbase_open_path, int32_t, const char *, lockbase **);
HAS_TYPE(lockbase_generate, int32_t, const char *, lockbase **);
HAS_TYPE(lockbase_generate_game, int32_t, const char *, lockbase **);
HAS_TYPE(lockbase_close, void, lockbase *);
HAS_TYPE(lockbase_choose, int32_t, lockbase *, const char *);
HAS_TYPE(lockbase_notes, int32_t, const lockbase *, char *, size_t, size_t *);
HAS_TYPE(lockbase_set_count, int32_t, const lockbase *, size_t *);
HAS_TYPE(lockbase_set_name, int32_t, const lockbase *, size_t, char *, size_t, size_t *);
HAS_TYPE(lockbase_describe, int32_t, const lockbase *, char *, size_t, size_t *);
HAS_TYPE(lockbase_bytes, int32_t, const lockbase *, uint8_t *, size_t, size_t *);
HAS_TYPE(lockbase_wheel_count, int32_t, const lockbase *, size_t *);
HAS_TYPE(lockbase_position_count, int32_t, const lockbase *, size_t, size_t *);
HAS_TYPE(lockbase_positions, int32_t, const lockbase *, uint64_t, uint32_t *, size_t, size_t *);
HAS_TYPE(lockbase_parse, int32_t, const lockbase *, const char *, uint64_t *);
HAS_TYPE(lockbase_format, int32_t, const lockbase *, uint64_t, char *, size_t, size_t *);
HAS_TYPE(lockbase_start, int32_t, const lockbase *, uint64_t *);
HAS_TYPE(lockbase_turns, int32_t, const lockbase *, uint64_t, int64_t *);
HAS_TYPE(lockbase_turns_many, int32_t, const lockbase *, const uint64_t *, size_t, int64_t *);
HAS_TYPE(lockbase_move_count, int32_t, const lockbase *, size_t *);
HAS_TYPE(lockbase_move_offsets, int32_t, const lockbase *, uint32_t, int32_t *, size_t, size_t *);
HAS_TYPE(lockbase_move_name, int32_t, const lockbase *, uint32_t, char *, size_t, size_t *);
HAS_TYPE(lockbase_play, int32_t, const lockbase *, uint64_t, uint32_t, uint64_t *);
HAS_TYPE(lockbase_hint, int32_t, const lockbase *, uint64_t, uint32_t *, uint64_t *);
HAS_TYPE(lockbase_hint_after, int32_t, const lockbase *, uint64_t, uint32_t, uint32_t *,
         uint64_t *);
HAS_TYPE(lockbase_best_moves, int32_t, const lockbase *, uint64_t, uint32_t *, size_t, size_t *);
HAS_TYPE(lockbase_route, int32_t, const lockbase *, uint64_t, uint64_t *, size_t, size_t *);
HAS_TYPE(lockbase_route_moves, int32_t, const lockbase *, uint64_t, uint32_t *, size_t, size_t *);
HAS_TYPE(lockbase_simplest_moves, int32_t, const lockbase *, uint64_t, uint32_t *, size_t,
         size_t *);
HAS_TYPE(lockbase_count_routes, int32_t, const lockbase *, uint64_t, char *, size_t, size_t *);
HAS_TYPE(lockbase_pick, int32_t, const lockbase *, uint32_t, uint32_t, uint32_t, uint64_t,
         uint64_t *);

int main(void) {
    return 0;
}
