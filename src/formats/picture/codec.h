/* What the readers of PNG, JPEG and PGM share. */
#ifndef MAZED_FORMATS_PICTURE_CODEC_H
#define MAZED_FORMATS_PICTURE_CODEC_H

#include "formats/decoder.h"

void decode_png(const file_reading *file);
void decode_jpeg(const file_reading *file);
void decode_pgm(const file_reading *file);

_Noreturn void refuse_damaged_picture(const char *format, const char *cause);

#define CUT_SHORT "it ends before its last pixel"

#endif
