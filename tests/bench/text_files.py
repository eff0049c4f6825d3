"""Text files as they are saved: bytes a second, and ten times the file against ten files."""
import json

import numpy as np

import grids
from harness import Row, mazed

FLOOR_MB_A_SECOND = 200
COLS = 2001
ROWS = 401  # of the smaller file


def spelled(cells, spellings, between=""):
    return "".join(between.join(row) + "\n" for row in np.array(spellings)[cells].tolist())


def styles(rows):
    maze = grids.make("maze", rows, COLS)
    heights = np.random.default_rng(grids.SEED).integers(0, 256, maze.shape)
    yield "characters", "# and spaces", spelled(maze, [" ", "#"])
    yield "characters", "█ and spaces", spelled(maze, [" ", "█"])
    yield "table", "0,1", spelled(maze, ["0", "1"], ",")
    yield "table", "empty floor", spelled(maze, ["", "1"], ";")
    yield "table", "# and spaces, spaced", spelled(maze, [" ", "#"], " ")
    yield "table", "0 to 255", spelled(heights, [str(height) for height in range(256)], ",")
    yield "table", "savetxt", spelled(maze[:rows // 10], [f"{n:.18e}" for n in (0, 1)], " ")


def decode_ms(server, form, text, rows):
    """From the file's bytes to a grid, as the server times it."""
    part = b'--cut\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
    body = part % (b"file", text) + part % (b"format", b"none") + b"--cut--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    replies = [server.post("grid", body, headers) for _ in range(3)]
    understood = json.loads(replies[0].body)
    assert (understood["form"], understood["rows"], understood["cols"]) == (form, rows, COLS)
    return min(reply.decode for reply in replies)


def text_files():
    with mazed() as server:
        for (form, style, small), (_, _, large) in zip(styles(ROWS), styles(10 * ROWS + 1)):
            sizes = [len(text.encode()) for text in (small, large)]
            times = [decode_ms(server, form, text.encode(), text.count("\n"))
                     for text in (small, large)]
            work = f"{form} of {sizes[1] / 1e6:.0f} MB, {style}"
            yield Row(work, f"{FLOOR_MB_A_SECOND} MB/s", times[1],
                      sizes[1] / FLOOR_MB_A_SECOND / 1e3, "ms", 1)
            yield Row(work, "a tenth of it, ten times", times[1], times[0] * sizes[1] / sizes[0],
                      "ms", 0.7)


PARTS = {"text_files": text_files}
