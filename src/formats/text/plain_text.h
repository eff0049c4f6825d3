/* From a file's bytes to text that the forms can trust. */
#ifndef MAZED_FORMATS_TEXT_PLAIN_TEXT_H
#define MAZED_FORMATS_TEXT_PLAIN_TEXT_H

#include "formats/decoder.h"

/*
 * The file as well-formed UTF-8, without what an editor does not show: byte order marks and other
 * characters of no width are left out, and every kind of space or digit is plain. Anything else is
 * refused.
 */
byte_span plain_text_of(const file_reading *file);

#endif
