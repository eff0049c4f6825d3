#include "formats/json/grid_text.h"

#include "formats/json/body.h"

enum { BYTES_AT_ONCE = 64 << 10 }; /* between looks at the deadline */

typedef struct {
    const file_reading *file;
    byte_span json;
    body reader;
} decoding;

static void decode(void *context) {
    decoding *job = context;
    mazed_workspace *workspace = job->file->workspace;
    for (size_t done = 0; done < job->json.length; done += BYTES_AT_ONCE) {
        const size_t length = MZ_MIN(job->json.length - done, BYTES_AT_ONCE);
        body_feed(&job->reader, (byte_span){job->json.bytes + done, length});
        mz_spend(workspace, length);
    }
    grid_reader_complete(&job->reader.grid, body_fields(&job->reader), workspace);
}

void check_as_file(mazed_status status) {
    if (status == MZ_REFUSED) {
        const problem cause = *last_refusal();
        refuse(cause.code == GRID_TOO_LARGE ? GRID_TOO_LARGE : INVALID_GRID, "/file", "%s",
               cause.detail);
    }
    mz_check(status);
}

void decode_grid_text(const file_reading *file, byte_span json) {
    decoding job = {.file = file, .json = json};
    body_start(&job.reader, (body_limits){file->cells->max_cells, SIZE_MAX}, file->cells->out,
               file->arena->allocator);
    body_expect_bare_grid(&job.reader, (uint64_t)(json.bytes - file->bytes.bytes));
    const mazed_status status = mz_try(decode, &job);
    *file->cells = job.reader.grid.cells;
    body_free(&job.reader);
    check_as_file(status);
}
