#include "formats/tiled/xml.h"

#include <expat.h>

/* Expat 2.9 prefers 64-bit twins of its position functions, which Debian 12 lacks. A long will do.
 */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* Expat reads a token anew for each piece that it spans, so the pieces are large. */
enum { BYTES_AT_ONCE = 1 << 20 };

/* Expat's allocator takes no context. A parser is never freed: the arena outlives any throw. */
static _Thread_local mz_arena *parser_arena;

typedef union {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(size_t size) {
    block_header *header = mz_alloc(parser_arena, sizeof *header + size, 1);
    header->size = size;
    return header + 1;
}

static void *reallocate(void *block, size_t size) {
    void *moved = allocate(size);
    return block ? memcpy(moved, block, MZ_MIN(((block_header *)block)[-1].size, size)) : moved;
}

static void leave_to_arena(void *block) {
    (void)block;
}

typedef struct {
    XML_Parser parser;
    const char *text;
    xml_handlers handlers;
} parsing;

static byte_span current_tag(const parsing *job) {
    return (byte_span){job->text + XML_GetCurrentByteIndex(job->parser),
                       (size_t)XML_GetCurrentByteCount(job->parser)};
}

static void on_start(void *context, const char *name, const char **attributes) {
    const parsing *job = context;
    job->handlers.start(job->handlers.context, name, attributes, current_tag(job));
}

static void on_end(void *context, const char *name) {
    (void)name;
    const parsing *job = context;
    job->handlers.end(job->handlers.context, current_tag(job));
}

static void on_text(void *context, const char *text, int length) {
    const parsing *job = context;
    job->handlers.text(job->handlers.context, text, length);
}

static _Noreturn void refuse_entities(const parsing *job) {
    refuse(INVALID_GRID, "/file",
           "On line %lu the XML brings entities or other declarations of its own, which are not "
           "read. Save the map again in Tiled.",
           XML_GetCurrentLineNumber(job->parser));
}

/* Old maps name a DTD, which is never fetched. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        refuse_entities(context);
}

static void on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)name, (void)is_parameter;
    refuse_entities(context);
}

void xml_read(const file_reading *file, byte_span text, const char *encoding,
              xml_handlers handlers) {
    static const XML_Memory_Handling_Suite memory = {allocate, reallocate, leave_to_arena};
    parser_arena = file->arena;
    parsing job = {XML_ParserCreate_MM(encoding, &memory, NULL), text.bytes, handlers};
    mz_require(job.parser, MAZED_NO_MEMORY);
    XML_SetUserData(job.parser, &job);
    XML_SetElementHandler(job.parser, on_start, on_end);
    XML_SetCharacterDataHandler(job.parser, handlers.text ? on_text : NULL);
    XML_SetStartDoctypeDeclHandler(job.parser, on_doctype);
    XML_SetSkippedEntityHandler(job.parser, on_unknown_entity);
    for (size_t done = 0, length; done < text.length; done += length) {
        length = MZ_MIN(text.length - done, MZ_THRESHOLD(BYTES_AT_ONCE) + 1);
        if (!XML_Parse(job.parser, text.bytes + done, (int)length, done + length == text.length))
            refuse(INVALID_GRID, "/file",
                   "The map's XML is broken or cut short on line %lu: %s. Save it again in Tiled.",
                   XML_GetCurrentLineNumber(job.parser),
                   XML_ErrorString(XML_GetErrorCode(job.parser)));
        mz_spend(file->workspace, length);
    }
}

const char *xml_attribute(const char **attributes, const char *name) {
    for (; attributes[0]; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return NULL;
}
