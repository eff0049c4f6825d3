/*
 * A plane cut into 8 by 8 tiles of one word each: bit `8 * row + col`. A front that crosses the
 * grid in any direction then advances many cells with one shift, and stays in few cache lines.
 */
#ifndef MAZED_GRID_TILES_H
#define MAZED_GRID_TILES_H

#include "grid/plane.h"

#define MZ_TILE_LEFT_EDGE UINT64_C(0x0101010101010101)
#define MZ_TILE_RIGHT_EDGE UINT64_C(0x8080808080808080)

/* Tiles are numbered row by row, inside a margin of empty ones. */
typedef struct {
    uint32_t stride, count;
} mz_tiling;

static inline mz_tiling mz_tiling_of(const mz_plane *plane) {
    const uint32_t stride = (uint32_t)(plane->cols + 7) / 8 + 1;
    return (mz_tiling){stride, ((uint32_t)(plane->rows + 7) / 8 + 2) * stride + 8};
}

static inline uint32_t mz_tile_at(mz_tiling tiling, int row, int col) {
    return ((uint32_t)row / 8 + 1) * tiling.stride + (uint32_t)col / 8 + 1;
}

static inline int mz_tile_bit(int row, int col) {
    return (row & 7) * 8 + (col & 7);
}

static inline mazed_cell mz_tile_cell(mz_tiling tiling, uint32_t tile, int bit) {
    return (mazed_cell){(uint16_t)((tile / tiling.stride - 1) * 8 + (uint32_t)bit / 8),
                        (uint16_t)((tile % tiling.stride - 1) * 8 + (uint32_t)bit % 8)};
}

/* Where one straight step takes the cells of a tile that stay in it. */
MZ_SPECIALIZED uint64_t mz_tile_step(uint64_t cells, int direction) {
    switch (direction) {
    case MAZED_UP:
        return cells >> 8;
    case MAZED_DOWN:
        return cells << 8;
    case MAZED_LEFT:
        return (cells & ~MZ_TILE_LEFT_EDGE) >> 1;
    default:
        return (cells & ~MZ_TILE_RIGHT_EDGE) << 1;
    }
}

/* Where it takes the others, in the next tile. */
MZ_SPECIALIZED uint64_t mz_tile_cross(uint64_t cells, int direction) {
    switch (direction) {
    case MAZED_UP:
        return cells << 56;
    case MAZED_DOWN:
        return cells >> 56;
    case MAZED_LEFT:
        return (cells & MZ_TILE_LEFT_EDGE) << 7;
    default:
        return (cells & MZ_TILE_RIGHT_EDGE) >> 7;
    }
}

MZ_SPECIALIZED uint32_t mz_tile_next(mz_tiling tiling, uint32_t tile, int direction) {
    return tile + (uint32_t)mazed_row_step(direction) * tiling.stride +
           (uint32_t)mazed_col_step(direction);
}

/* An array of records of `record_words` each: the tile, then zeros. */
uint64_t *mz_tiles_from_plane(mz_arena *arena, const mz_plane *plane, size_t record_words);

/* Sets the first word of each record in such an array, or a later one if it is pointed to. */
void mz_fill_tiles(uint64_t *records, const mz_plane *plane, size_t record_words);

#endif
