/* An array as JSON, as it stands in a program, or as a program prints it. */
#ifndef MAZED_FORMATS_TEXT_ARRAY_H
#define MAZED_FORMATS_TEXT_ARRAY_H

#include "formats/decoder.h"

extern const file_decoder array_decoder;

#endif
