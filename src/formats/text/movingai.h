/* The maps of the Moving AI benchmarks: a header, then a character a cell. */
#ifndef MAZED_FORMATS_TEXT_MOVINGAI_H
#define MAZED_FORMATS_TEXT_MOVINGAI_H

#include "formats/decoder.h"

extern const file_decoder movingai_decoder;

#endif
