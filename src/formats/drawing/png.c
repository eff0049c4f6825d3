/* Paints a scene band by band, and hands the rows to libpng. */
#include "formats/drawing/ground.h"
#include "formats/drawing/symbols.h"

#include <png.h>
#include <zlib.h>

enum {
    BAND_PIXELS = 1 << 20, /* stays in the processor's cache */
    MAX_BANDS = 32,        /* each goes through all the strokes */
};

static void *allocate(png_structp png, png_alloc_size_t size) {
    return mz_alloc(png_get_mem_ptr(png), size, 1);
}

static void leave_to_arena(png_structp png, void *block) {
    (void)png, (void)block;
}

/* What it is given is valid, so libpng can only lack memory. */
static void fail(png_structp png, const char *message) {
    (void)png, (void)message;
    mz_throw(MAZED_NO_MEMORY);
}

static void append(png_structp png, png_bytep bytes, size_t length) {
    drawing_append(png_get_io_ptr(png), bytes, length);
}

static png_color channels_of(uint32_t colour) {
    return (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
}

/* Without `inks`, pixels are three bytes each. */
static png_structp start_png(const drawing_job *job, const layout *plan, const palette *inks) {
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, fail, NULL, job->arena,
                                                allocate, leave_to_arena);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, (void *)job, append, NULL);
    png_set_IHDR(png, info, (uint32_t)plan->width, (uint32_t)plan->height,
                 inks && inks->count <= 16 ? 4 : 8,
                 inks ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (inks) {
        png_color colours[MAX_INKS];
        for (int ink = 0; ink < inks->count; ink++)
            colours[ink] = channels_of(inks->colours[ink]);
        png_set_PLTE(png, info, colours, inks->count);
        png_set_check_for_invalid_index(png, 0);
    }
    /* Most rows are much like the one above, which leaves runs of zeros: the quickest to pack. */
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    png_set_packing(png);
    return png;
}

/* Lets the picture's own colours through where nothing was painted on it. */
static void mix_row(const tints *chosen, const palette *inks, const band *canvas, int y,
                    png_color *out) {
    const mazed_grid grid = *scene_grid(chosen->subject);
    const uint8_t *painted = band_row(canvas, y);
    for (int x = 0; x < grid.cols; x++) {
        const bool bare = painted[x] == chosen->paper || painted[x] == chosen->wall;
        out[x] = channels_of(bare ? chosen->true_colours[mazed_grid_at(&grid, mz_cell(y, x))]
                                  : inks->colours[painted[x]]);
    }
}

void draw_png(const scene *subject, const drawing_job *job) {
    const mz_mark mark = mz_arena_mark(job->arena);
    const layout plan = lay_out(subject);
    palette inks = {0};
    const stroke_list strokes = trace_symbols(job, &plan, &inks);
    const tints chosen = choose_tints(subject, job, &inks);

    const int wanted_rows = (int)MZ_THRESHOLD(BAND_PIXELS) / plan.width;
    const int band_rows = MZ_MIN(MZ_MAX(wanted_rows, plan.height / MAX_BANDS + 1), plan.height);
    band canvas = {.pixels = mz_alloc(job->arena, (size_t)band_rows, (size_t)plan.width),
                   .width = plan.width};
    png_color *mixed = chosen.true_colours ? MZ_NEW(job->arena, png_color, plan.width) : NULL;
    png_structp png = start_png(job, &plan, mixed ? NULL : &inks);
    for (; canvas.top < plan.height; canvas.top = canvas.bottom) {
        canvas.bottom = MZ_MIN(canvas.top + band_rows, plan.height);
        paint_ground(job, &canvas, &plan, &chosen);
        paint_strokes(job->workspace, &canvas, &inks, &strokes);
        for (int y = canvas.top; y < canvas.bottom; y++) {
            mz_spend(job->workspace, (size_t)plan.width * (mixed ? 8 : 2));
            if (mixed)
                mix_row(&chosen, &inks, &canvas, y, mixed);
            png_write_row(png, mixed ? (png_bytep)mixed : band_row(&canvas, y));
        }
    }
    png_write_end(png, NULL);
    mz_arena_release(job->arena, mark);
}
