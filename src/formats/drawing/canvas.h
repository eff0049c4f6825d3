/*
 * A picture is painted a band of rows at a time, so that a vast one needs little memory. Each pixel
 * is an ink: a place in a palette that is complete before the first band.
 */
#ifndef MAZED_FORMATS_DRAWING_CANVAS_H
#define MAZED_FORMATS_DRAWING_CANVAS_H

#include "base/workspace.h"

enum { MAX_INKS = 256 };

/* Colours are 0xRRGGBB. */
enum { WHITE = 0xFFFFFF, DARK = 0x1C2130 };

typedef struct {
    uint32_t colours[MAX_INKS];
    bool is_wall[MAX_INKS];
    int count;
} palette;

uint8_t palette_add(palette *inks, uint32_t colour, bool is_wall);

/* Finds or adds an ink that is no wall. */
uint8_t palette_ink(palette *inks, uint32_t colour);

/* Adds inks that fade evenly through the stops, and returns the first. */
uint8_t palette_add_ramp(palette *inks, const uint32_t *stops, size_t stop_count, int shades);

typedef struct {
    uint8_t *pixels;
    int width;
    int top, bottom; /* the picture's rows from `top` up to, but not including, `bottom` */
} band;

static inline uint8_t *band_row(const band *canvas, int y) {
    return canvas->pixels + (size_t)(y - canvas->top) * (size_t)canvas->width;
}

/* In pixels. The middle of the first pixel is at a half. */
typedef struct {
    float x, y;
} point;

typedef struct {
    float radius;
    uint8_t ink;
    bool spares_walls;
} pen;

/* A straight line with round ends; with both in one place, a disc. */
typedef struct {
    point from, to;
    pen tip;
} stroke;

typedef MZ_LIST(stroke) stroke_list;

void paint_strokes(mazed_workspace *workspace, const band *canvas, const palette *inks,
                   const stroke_list *strokes);

#endif
