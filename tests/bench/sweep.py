"""
Every route, option, board, edit, form and drawing at three sizes, split into its phases. A cliff
is ten times the time of the plain request, or three times the time a cell of the size before.
"""
import base64
import collections
import gzip
import itertools
import json
import os
import re
import subprocess
import time

import cv2
import numpy as np

import grids
from harness import MAZED, as_file, mazed, program

SIDES = [int(side) for side in os.environ.get("SIDES", "31 1001 9999").split()]
ONLY = os.environ.get("ONLY", "")  # a pattern for the names of the lines
SHAPES = os.environ.get("SHAPES", "open random rooms maze spiral comb checkerboard").split()
SPELLED_UP_TO = 4_000_000  # cells; longer spellings of more would pass --max-body
JPEG_SIDE = 65500  # at most
NOTICED_MS = 1  # nothing quicker is a cliff
NAN = float("nan")

# `source` is a grid's JSON or, if `saved`, a file. `plain` names the case that it is held against,
# and `work` is the same work in the words of the library program.
Case = collections.namedtuple("Case", "name route source fields plain work saved",
                              defaults=(None, None, False))


def options(grid):
    """Name, route, fields, and the same work's name in the library program."""
    rows, cols = grid.shape
    ends = {**grids.corner_to_corner(grid), "format": "moves"}
    start = {"entry": [0, 0]}
    middle = [int(n) for n in np.unravel_index(
        grid.size // 2 + cols // 2 + np.argmin(grid.flat[grid.size // 2 + cols // 2:]), grid.shape)]
    many = np.random.default_rng(grids.SEED).integers(0, grid.shape, (5000, 2)).tolist()
    yield "shortest", "paths", ends, "paths"
    yield "shortest 8", "paths", {**ends, "neighbors": 8}, "paths8"
    yield "cut", "paths", {**ends, "neighbors": 8, "corners": "cut"}, None
    yield "border", "paths", {"entry": middle, "format": "moves", "max_paths": 10}, None
    yield "border 8", "paths", {"entry": middle, "format": "none", "neighbors": 8}, None
    for search in ("bfs", "dfs", "dfs_stack"):
        yield search, "paths", {**ends, "search": search}, "dfs" if search == "dfs" else None
    yield "trace", "paths", {**ends, "search": "bfs", "trace": True}, None
    for form in ("cells", "waypoints"):
        yield form, "paths", {**ends, "format": form}, None
    exits = {**start, "exits": many, "max_paths": 5000, "format": "none"}
    yield "5,000 exits", "paths", exits, None
    yield "5,000 exits, closest", "paths", {**exits, "closest": True}, None
    yield "5,000 exits, dfs", "paths", {**exits, "search": "dfs"}, None
    yield "costs", "paths", {**ends, "costs": {"1": 5}}, None
    yield "blocked", "paths", {**ends, "blocked": many[:min(rows, cols) // 4]}, None
    yield "turn_cost", "paths", {**ends, "turn_cost": 2}, None
    yield "smooth", "paths", {**ends, "smooth": True}, None
    yield "agent_size", "distances", {"exits": "border", "agent_size": 3, "format": "none"}, None
    few = {**ends, "max_paths": 10}
    yield "all", "paths/all", few, None
    yield "all, max_steps", "paths/all", {**few, "max_steps": 2 * (rows + cols)}, None
    yield "all, cheapest", "paths/all", {**few, "order": "shortest"}, None
    for form in ("none", "mask", "runs", "cells"):
        work = "flood" if form == "none" else None
        yield f"flood {form}", "flood", {**start, "format": form}, work
    yield "flood bfs", "flood", {**start, "search": "bfs", "format": "none"}, None
    yield "regions", "regions", {"format": "none"}, "regions"
    yield "regions 8", "regions", {"format": "none", "neighbors": 8, "min_size": 3}, None
    yield "lines", "regions", {"format": "none", "min_line": 3, "max_regions": 100}, None
    yield "labels", "regions", {"format": "none", "labels": True}, None
    yield "distances", "distances", {**start, "format": "none"}, "distances"
    yield "matrix 8", "distances", {**start, "neighbors": 8}, None
    yield "range", "distances", {"entry": middle, "max_cost": 20, "format": "list"}, None
    yield "flow", "distances", {"exits": ends["exits"], "flow": True, "format": "none"}, None


def changes(grid):
    """Name, fields, and a pattern for the works that take them."""
    rows, cols = grid.shape
    cell, far = [rows // 4 * 2, cols // 4 * 2], [rows - 1, cols - 1]
    many = np.random.default_rng(grids.SEED).integers(0, grid.shape, (2000, 2)).tolist()
    walks, routes, straight = "paths|distances|all", "paths|all", "^[^8]*$"
    yield "hex", {"hex": "odd-r"}, straight
    yield "thin walls", {"sides": {"walls": "URDL"}}, straight
    yield "wrap", {"wrap": "x"}, ""
    yield "a link", {"links": [{"from": [0, 0], "to": [0, cols // 2]}]}, ""
    yield "a dear link", {"links": [{"from": [0, 0], "to": cell, "cost": 1e6 + 0.5}]}, walks
    yield "1,000 links", {"links": [{"from": a, "to": b} for a, b in zip(many, many[1000:])]}, ""
    yield "a blocked cell", {"blocked": [cell]}, ""
    yield "a cell set", {"set": [[*cell, 0]]}, ""
    yield "2,000 cells set", {"set": [[*one, 0] for one in many]}, ""
    yield "300 values", {"set": [[*one, 2 + n] for n, one in enumerate(many[:300]) if any(one)],
                         "open": [0]}, ""
    yield "a muddy cell", {"set": [[*cell, 2]], "costs": {"0": 1, "2": 2.5}}, walks
    yield "a free cell", {"set": [[*cell, 2]], "costs": {"0": 1, "2": 0}}, walks
    yield "a one-way cell", {"set": [[*cell, 2]], "open": [0], "one_way": {"2": "RD"}}, walks
    yield "one-way walls", {"open": [0], "one_way": {"1": "R"}}, walks
    yield "diagonal_cost", {"diagonal_cost": 1.5}, "(paths|distances)8"
    yield "radius", {"radius": 0.9}, walks
    yield "keep_away", {"keep_away": {"distance": 3, "cost": 2}}, walks
    yield "keep far away", {"keep_away": {"distance": 300, "cost": 2}}, walks
    yield "max_cost", {"max_cost": 1e9}, walks
    yield "within", {"within": 1.5}, "paths"
    yield "within, wide", {"within": min(rows, cols) / 4}, "paths"
    yield "another exit", {"exits": [far, [0, cols - 1]]}, routes
    yield "a shut exit", {"exits": [far, cell], "set": [
        [(cell[0] + down) % rows, (cell[1] + right) % cols, int(bool(down or right))]
        for down, right in itertools.product((-1, 0, 1), repeat=2)]}, routes
    yield "doors", {"exits": "doors", "max_paths": 10}, routes
    for form in ("png", "text"):
        yield f"draw {form}", {"draw": form, "format": None}, "^[^8]*$"
    yield "draw hexes", {"draw": "png", "format": None, "hex": "odd-r"}, straight


def works(grid):
    """Name, route and fields of the plain requests that are changed."""
    ends = {**grids.corner_to_corner(grid), "format": "moves"}
    start = {"entry": [0, 0], "format": "none"}
    for route, fields in (("paths", ends), ("distances", start), ("flood", start),
                          ("regions", {"format": "none"})):
        yield route, route, fields
        yield route + "8", route, {**fields, "neighbors": 8}
    yield "all", "paths/all", {**ends, "max_paths": 10}


def forms(grid):
    digits = grids.as_digits(grid)
    yield "digits", digits
    yield "digits, spaced", grids.as_digits(grid, b", ")
    yield "gzip", digits
    yield "text rows", grids.as_text_rows(grid)
    yield "one text", grids.as_text_rows(grid).replace(b'","', b"\\n")[1:-1]
    yield "flat", b'{"width":%d,"height":%d,"data":[%s]}' % (
        grid.shape[1], grid.shape[0], digits[2:-2].replace(b"],[", b","))
    yield "1 bit", grids.as_packed(grid, 1)
    yield "8 bits", grids.as_packed(grid, 8)
    if grid.size > SPELLED_UP_TO:
        return
    distinct = np.random.default_rng(grids.SEED).permutation(grid.size).reshape(grid.shape)
    yield "32 bits", grids.as_packed(grid, 32)
    yield "32 bits, all different", grids.as_packed(distinct, 32)
    yield "16 bits", grids.as_packed(grid, 16)
    yield "floats", grids.as_packed((distinct / 7).astype("<f4").view("<u4"), 32).replace(
        b"{", b'{"float":true,')
    yield "canvas", grids.as_packed(0xFFFFFFFF - 0xFFFFFF * grid.astype("<u4"), 32).replace(
        b"{", b'{"channels":"rgba",')
    yield "colours", grids.as_spelled(grid, [(255, 255, 255), (0, 0, 0), ()])
    walled = np.ones_like(grid)
    walled[1:-1, 1:-1] = grid[1:-1, 1:-1]
    yield "objects", grids.as_spelled(walled, [
        dict.fromkeys(("top", "right", "bottom", "left"), wall) for wall in (False, True)])
    yield "NaN", grids.as_spelled(grid, [0.5, float("nan")])
    yield "emoji", grids.as_text_rows(grid).replace(b".", "⬜".encode()).replace(b"#", "🧱".encode())
    yield "emoji, escaped", grids.as_spelled(grid, ["⬜", "🧱"])
    yield "indented", grids.as_spelled(grid, [0, 1], indent=2)
    yield "long strings", grids.as_spelled(grid, ["floor" * 40, "wall" * 50])
    yield "all different numbers", json.dumps(distinct.tolist()).encode()
    yield "all different fractions", json.dumps((distinct / 7).tolist()).encode()
    yield "all different strings", json.dumps(
        [[f"tile{n}" for n in row] for row in distinct.tolist()]).encode()


def files(grid):
    """The grid as it might be saved."""
    rows, cols = grid.shape
    text = grids.as_text_rows(grid)[2:-2].replace(b'","', b"\n")
    digits = grids.as_digits(grid)
    table = digits[2:-2].replace(b"],[", b"\n")
    yield "characters", text
    yield "table", table
    yield "C array", b"int maze[][%d] = %s;" % (
        cols, digits.translate(bytes.maketrans(b"[]", b"{}")).replace(b"},", b"},\n"))
    yield "Moving AI", b"type octile\nheight %d\nwidth %d\nmap\n%s" % (
        rows, cols, text.replace(b"#", b"@"))
    picture = 255 - 255 * grid
    for suffix in (".png", ".pgm", ".jpg")[:2 + (max(grid.shape) <= JPEG_SIDE)]:
        yield suffix, cv2.imencode(suffix, picture)[1].tobytes()
    if grid.size > SPELLED_UP_TO:
        return
    noise = np.random.default_rng(grids.SEED).integers(0, 40, (rows, cols, 3), np.uint8)
    yield "noisy .png", cv2.imencode(".png", picture[..., None] ^ noise)[1].tobytes()
    posts = np.resize([b"+", b"--"], cols + 2), np.resize([b"|", b"  "], cols + 2)
    gaps = np.resize([b"+", b"  "], cols + 2), np.resize([b" ", b"  "], cols + 2)
    yield "posts", b"\n".join(
        b"".join(np.where(line, posts[row % 2], gaps[row % 2]))
        for row, line in enumerate(np.pad(grid, 1, constant_values=1)))
    yield "fractions", "\n".join(
        ",".join(map(str, row)) for row in (noise.cumsum().reshape(-1, cols)[:rows] / 8).tolist()
    ).encode()
    tiles = base64.b64encode(gzip.compress(grid.astype("<u4").tobytes(), 1))
    size = b'width="%d" height="%d"' % (cols, rows)
    yield ".tmx", (b'<map orientation="orthogonal" %s><layer name="a" %s><data encoding="base64" '
                   b'compression="gzip">%s</data></layer></map>' % (size, size, tiles))


def cases(grid, with_forms):
    cells = grids.as_packed(grid, 1)
    for name, route, fields, work in options(grid):
        yield Case(name, route, cells, fields, work=work)
    for work, route, fields in works(grid):
        yield Case(f"{work}, plain", route, cells, fields, work=work)
        for name, more, takers in changes(grid):
            if re.search(takers, work):
                in_library = name in ("hex", "thin walls", "wrap", "a link", "radius", "keep_away")
                changed = {key: one for key, one in {**fields, **more}.items() if one is not None}
                yield Case(f"{work}, {name}", route, cells, changed, f"{work}, plain",
                           f"{work} {name}" if in_library else None)
    for name, source in forms(grid) if with_forms else ():
        yield Case(f"form: {name}", "grid", source, {"format": "none"})
    for name, source in files(grid) if with_forms else ():
        yield Case(f"file: {name}", "grid", source, {"format": "none"}, saved=True)


def request_for(case):
    """Its body and headers."""
    if case.saved:
        parts = {"file": case.source, **{k: json.dumps(v).encode() for k, v in case.fields.items()}}
        part = b'--cut-here\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        body = b"".join(part % (name.encode(), content) for name, content in parts.items())
        label = "multipart/form-data; boundary=cut-here"
        return body + b"--cut-here--\r\n", {"Content-Type": label}
    body = grids.body(case.source, **case.fields)
    if case.name.endswith("gzip"):
        return gzip.compress(body, 1), {"Content-Encoding": "gzip"}
    return body, {}


def command_ms(case):
    words = [f"{name}={json.dumps(value)}" for name, value in case.fields.items() if case.saved]
    with as_file(case.source if case.saved else grids.body(case.source, **case.fields)) as path:
        start = time.perf_counter()
        done = subprocess.run([MAZED, "solve", case.route, path, *words],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return NAN if done.returncode else (time.perf_counter() - start) * 1000


def library_ms(work, grid, repeats):
    with as_file(grid.tobytes()) as path:
        done = subprocess.run([program("library"), work, path, *map(str, (*grid.shape, repeats))],
                              capture_output=True)
    return float(done.stdout or "nan")


def measure(server, case, grid):
    """The server's own time, and the line's figures."""
    body, headers = request_for(case)
    repeats = 3 if grid.size < 1e6 else 2 if grid.size < 1e7 else 1
    reply = min((server.post(case.route, body, headers) for _ in range(repeats)),
                key=lambda one: one.ms)
    times = (reply.ms, reply.decode, reply.solve, reply.encode,
             library_ms(case.work, grid, repeats) if case.work else NAN,
             command_ms(case) if case.work or case.saved or grid.size < 1e7 else NAN)
    own_ms = reply.decode + reply.solve + reply.encode
    sizes = (own_ms * 1e6 / grid.size, len(body) / 1e6, len(reply.body) / 1e6)
    return own_ms, [*(f"{ms:10.3f}".replace("nan", "  -") for ms in times),
                    *(f"{size:8.2f}" for size in sizes),
                    "" if reply.status == 200 else json.loads(reply.body)["code"]]


def sweep():
    print(f"{'ms':<48}", *(f"{name:>10}" for name in (
        "HTTP", "decode", "solve", "encode", "library", "command")), " ns/cell    MB in   MB out")
    sizes = [(shape, side, side) for side in SIDES for shape in SHAPES]
    ms_a_cell = {}  # by shape and name, at the latest size
    with mazed() as server:
        for shape, rows, cols in [*sizes, ("open", 1, 65535), ("open", 65535, 1)]:
            grid = grids.make(shape, rows, cols)
            label = f"{rows}x{cols} {shape}: "
            for case in cases(grid, shape == "maze" or rows != cols):
                if not re.search(ONLY, label + case.name):
                    continue
                ms, figures = measure(server, case, grid)
                limits = {"the plain request": (case.plain, 10), "the size before": (case.name, 3)}
                for peer, (name, most) in limits.items():
                    ratio = ms / grid.size / (ms_a_cell.get((shape, name)) or NAN)
                    if ratio >= most and ms >= NOTICED_MS and (rows == cols or most == 10):
                        figures.append(f"cliff: {ratio:.0f}× {peer}")
                ms_a_cell[shape, case.name] = ms / grid.size
                print(f"{label + case.name:<48}", *figures, flush=True)
    return ()


PARTS = {"sweep": sweep}
