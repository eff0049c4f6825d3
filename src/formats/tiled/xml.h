/* Expat, with its memory in the file's arena and without entities. */
#ifndef MAZED_FORMATS_TILED_XML_H
#define MAZED_FORMATS_TILED_XML_H

#include "formats/decoder.h"

/* The handlers may throw. `tag` is where the element's start or end stands in the text. */
typedef struct {
    void (*start)(void *context, const char *name, const char **attributes, byte_span tag);
    void (*end)(void *context, byte_span tag);
    void (*text)(void *context, const char *text, int length); /* optional */
    void *context;
} xml_handlers;

/* Refuses text that is not well formed. Without an `encoding`, the text declares its own. */
void xml_read(const file_reading *file, byte_span text, const char *encoding,
              xml_handlers handlers);

/* `attributes` are names and values in turn. Returns NULL for one that is absent. */
const char *xml_attribute(const char **attributes, const char *name);

#endif
