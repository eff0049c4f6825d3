/* Thin walls, drawn with posts, box-drawing characters or underscores. */
#ifndef MAZED_FORMATS_TEXT_POSTS_H
#define MAZED_FORMATS_TEXT_POSTS_H

#include "formats/text/lattice.h"

void decode_posts(const file_reading *file, const lattice *drawing);

#endif
