"""Grids as NumPy arrays of bytes, and as JSON."""
import base64
import json
import os

import numpy as np

from harness import program, run

FAMILIES = ("open", "random", "rooms", "maze")
SEED = int(os.environ.get("SEED", 1))


def spiral(side):
    """Rings of wall, each with a door beside a wall that turns the way around."""
    edge = np.minimum(np.arange(side), np.arange(side)[::-1])
    grid = (np.minimum.outer(edge, edge) % 2).astype(np.uint8)
    for ring in range(0, side // 2 - 2, 2):
        grid[ring + 1, ring], grid[ring + 2, ring + 1] = 1, 0
    return grid


def smooth_noise(rng, rows, cols, wavelength):
    """Random heights, one every `wavelength` cells, with slopes between them."""
    heights = rng.random((rows // wavelength + 2, cols // wavelength + 2), np.float32)
    for count in (rows, cols):
        before, past = np.divmod(np.arange(count), wavelength)
        blend = (1 - np.cos(np.pi * past / wavelength, dtype=np.float32))[:, None] / 2
        heights = (heights[before] * (1 - blend) + heights[before + 1] * blend).T
    return heights


def landscape(rows, cols):
    """For "costs": "values". A quarter is wall (0); the rest costs 1, 2, 4 and 5, uphill."""
    rng = np.random.default_rng(SEED)
    heights = sum(smooth_noise(rng, rows, cols, wavelength) * wavelength
                  for wavelength in (32, 16, 8))
    sample = heights[::1 + rows // 1000, ::1 + cols // 1000]
    grid = np.ones((rows, cols), np.uint8)
    for level, price in zip(np.quantile(sample, (0.3, 0.5, 0.65, 0.75)), (2, 4, 5, 0)):
        grid[heights > level] = price
    return grid


def make(family, rows, cols=None):
    cols = cols or rows
    if family == "landscape":
        return landscape(rows, cols)
    if family == "prices":
        return np.random.default_rng(SEED).integers(1, 10, (rows, cols), np.uint8)
    if family == "checkerboard":
        return np.bitwise_xor.outer(np.arange(rows).astype(np.uint8) % 2,
                                    np.arange(cols).astype(np.uint8) % 2)
    if family == "comb":
        grid = np.zeros((rows, cols), np.uint8)
        grid[1:, 1::2] = 1
        return grid
    if family == "spiral":
        return spiral(rows)
    cells = run(program("generate"), family, rows, cols, SEED)
    return np.frombuffer(cells, np.uint8).reshape(rows, cols)


def corner_to_corner(grid):
    return {"entry": [0, 0], "exits": [[grid.shape[0] - 1, grid.shape[1] - 1]]}


def as_digits(grid, separator=b","):
    """Rows of one-digit numbers; quick enough for a hundred million."""
    cells = np.empty((*grid.shape, 1 + len(separator)), np.uint8)
    cells[..., 0] = grid + ord("0")
    cells[..., 1:] = list(separator)
    rows = (row.tobytes()[:-len(separator)] for row in cells)
    return b"[[" + (b"]" + separator + b"[").join(rows) + b"]]"


def as_spelled(grid, spellings, **style):
    """Rows with each number replaced by one of the given values."""
    style = style or {"separators": (",", ":")}
    return json.dumps(np.array(spellings, object)[grid].tolist(), **style).encode()


def as_text_rows(grid):
    rows = np.frombuffer(b".#", np.uint8)[grid]
    return b'["' + b'","'.join(row.tobytes() for row in rows) + b'"]'


def as_packed(grid, bits=8):
    data = np.packbits(grid, axis=1) if bits == 1 else grid.astype(f"<u{bits // 8}")
    return b'{"width":%d,"height":%d,"bits":%d,"data":"%s"}' % (
        grid.shape[1], grid.shape[0], bits, base64.b64encode(data.tobytes()))


def body(grid_json, **fields):
    return b'{"grid":' + grid_json + b"," + json.dumps(fields).encode()[1:]
