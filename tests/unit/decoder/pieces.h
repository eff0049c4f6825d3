/* Posts a body in pieces, each next to memory that must not be read. */
#ifndef TESTS_UNIT_DECODER_PIECES_H
#define TESTS_UNIT_DECODER_PIECES_H

#include "unit/client.h"

/* Both return the reply or the problem, to be freed. */
char *post_cut_at(const char *route, byte_span sent, size_t cut);
char *post_in_random_pieces(const char *route, byte_span sent, rng *source);

#endif
