#include "unit/decoder/pieces.h"

#include <sys/mman.h>

enum { ROOM = 16 << 20, GUARD = 64 << 10 };

static char *guarded_room(void) {
    static char *room;
    if (!room) {
        char *all = mmap(NULL, ROOM + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        REQUIRE(all != MAP_FAILED && mprotect(all + GUARD, ROOM, PROT_READ | PROT_WRITE) == 0,
                "cannot map memory");
        room = all + GUARD;
    }
    return room;
}

/* The piece is wiped afterwards, as a network buffer would be reused. */
static void feed_guarded(request *asked, const char *bytes, size_t length, bool at_start) {
    REQUIRE(length <= ROOM, "a piece of %zu bytes is too large", length);
    char *copy = memcpy(guarded_room() + (at_start ? 0 : ROOM - length), bytes, length);
    client_feed(asked, copy, length);
    memset(copy, '?', length);
}

char *post_cut_at(const char *route, byte_span sent, size_t cut) {
    request *asked = client_begin(route);
    feed_guarded(asked, sent.bytes, cut, false);
    feed_guarded(asked, sent.bytes + cut, sent.length - cut, cut % 2);
    return client_finish(asked);
}

char *post_in_random_pieces(const char *route, byte_span sent, rng *source) {
    static const int sizes[] = {1, 4, 40, 200, 3000, 100000};
    const int most = PICK(source, sizes);
    request *asked = client_begin(route);
    for (size_t done = 0, length; done < sent.length; done += length) {
        length = 1 + (size_t)random_below(source, most);
        length = MZ_MIN(length, sent.length - done);
        feed_guarded(asked, sent.bytes + done, length, random_chance(source, 20));
    }
    return client_finish(asked);
}
