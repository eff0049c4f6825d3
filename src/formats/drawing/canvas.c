#include "formats/drawing/canvas.h"

#include <math.h>

uint8_t palette_add(palette *inks, uint32_t colour, bool is_wall) {
    assert(inks->count < MAX_INKS);
    inks->colours[inks->count] = colour;
    inks->is_wall[inks->count] = is_wall;
    return (uint8_t)inks->count++;
}

uint8_t palette_ink(palette *inks, uint32_t colour) {
    for (int ink = 0; ink < inks->count; ink++)
        if (inks->colours[ink] == colour && !inks->is_wall[ink])
            return (uint8_t)ink;
    return palette_add(inks, colour, false);
}

static uint32_t blend(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            (uint32_t)lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)
            << shift;
    return colour;
}

uint8_t palette_add_ramp(palette *inks, const uint32_t *stops, size_t stop_count, int shades) {
    const int first = inks->count;
    for (int shade = 0; shade < shades; shade++) {
        const double along = (double)shade / (shades - 1) * (double)(stop_count - 1);
        const size_t stop = MZ_MIN((size_t)along, stop_count - 2);
        palette_add(inks, blend(stops[stop], stops[stop + 1], along - (double)stop), false);
    }
    return (uint8_t)first;
}

static inline float within_unit(float share) {
    return share < 0 ? 0 : MZ_MIN(share, 1);
}

/* Returns how many pixels it looked at. */
static size_t paint_stroke(const band *canvas, const palette *inks, const stroke *line) {
    const point from = line->from, to = line->to;
    const pen tip = line->tip;
    const int top = MZ_MAX((int)(MZ_MIN(from.y, to.y) - tip.radius), canvas->top);
    const int bottom = MZ_MIN((int)(MZ_MAX(from.y, to.y) + tip.radius) + 1, canvas->bottom);
    if (top >= bottom)
        return 1;
    const float dx = to.x - from.x, dy = to.y - from.y;
    const float per_length = dx == 0 && dy == 0 ? 0 : 1 / (dx * dx + dy * dy);
    size_t looked_at = 0;
    for (int y = top; y < bottom; y++) {
        /* Only the stretch of the line that comes within reach of this row can touch it. */
        const float down = (float)y + 0.5F - from.y;
        const float enters = dy == 0 ? 0 : dx * within_unit((down - tip.radius) / dy);
        const float leaves = dy == 0 ? dx : dx * within_unit((down + tip.radius) / dy);
        const int left = MZ_MAX((int)(from.x + MZ_MIN(enters, leaves) - tip.radius), 0);
        const int right =
            MZ_MIN((int)(from.x + MZ_MAX(enters, leaves) + tip.radius) + 1, canvas->width);
        uint8_t *pixels = band_row(canvas, y);
        for (int x = left; x < right; x++, looked_at++) {
            const float across = (float)x + 0.5F - from.x;
            const float along = within_unit((across * dx + down * dy) * per_length);
            const float off_x = across - along * dx, off_y = down - along * dy;
            if (off_x * off_x + off_y * off_y <= tip.radius * tip.radius &&
                !(tip.spares_walls && inks->is_wall[pixels[x]]))
                pixels[x] = tip.ink;
        }
    }
    return looked_at;
}

void paint_strokes(mazed_workspace *workspace, const band *canvas, const palette *inks,
                   const stroke_list *strokes) {
    for (size_t i = 0; i < strokes->count; i++)
        mz_spend(workspace, paint_stroke(canvas, inks, &strokes->items[i]));
}
