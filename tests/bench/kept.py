"""Priced maps, maps that change, and the cliffs that keeping a map must not have."""
import json
import math
import statistics

import numpy as np

import grids
from harness import Row, as_file, mazed, mean_row, program, run

ROUTES = 200
TICKS = 1000
PRICED = {"costs": "values"}


def make_map(family, side):
    """Its cells are prices, with 0 for a wall."""
    grid = grids.make(family, side)
    return grid if family in ("landscape", "prices") else 1 - grid


def open_cells(grid, count, seed=0):
    cells = np.argwhere(grid > 0)
    rng = np.random.default_rng([grids.SEED, seed])
    return cells[rng.choice(len(cells), count, replace=False)].tolist()


def random_pairs(grid, seed=0):
    cells = open_cells(grid, 2 * ROUTES, seed)
    return list(zip(cells[:ROUTES], cells[ROUTES:]))


def routes(pairs):
    return [{"op": "paths", "entry": entry, "exits": [end], "format": "waypoints"}
            for entry, end in pairs]


def posted(grid, bits=8, **fields):
    return grids.body(grids.as_packed(grid, bits), **PRICED, **fields)


def by_id(grid_id, **fields):
    return json.dumps({"grid_id": grid_id, **PRICED, **fields})


def id_in(reply):
    assert reply.status == 200, reply.body[:400]
    return json.loads(reply.body)["grid_id"]


def upload(server, grid):
    return id_in(server.post("grid", grids.body(grids.as_packed(grid), keep=True, format="none")))


def costs_in(reply):
    return [sum(path["cost"] for path in result["paths"]) for result in reply["results"]]


def against_routingkit(algorithm, maps, each, mean):
    if not program("routingkit").exists():
        print("Skipped: configure with -DMAZED_ROUTINGKIT=/path/to/a/built/RoutingKit.")
        return
    rows = []
    for family, side, neighbors in maps:
        grid = make_map(family, side)
        pairs = random_pairs(grid)
        with mazed("--workers", 1) as server:
            grid_id = upload(server, grid)
            others = routes(random_pairs(grid, 1))
            server.warm_up("batch", by_id(grid_id, neighbors=neighbors, queries=others))
            ours, reply = server.solve(
                "batch", by_id(grid_id, neighbors=neighbors, queries=routes(pairs)), 3)
        text = "".join(f"{entry[0]} {entry[1]} {end[0]} {end[1]}\n" for entry, end in pairs)
        with as_file(grid.tobytes()) as path:
            _, theirs, *costs = map(float, run(program("routingkit"), path, side, side, neighbors,
                                               algorithm, input=text, text=True).split())
        assert np.allclose(costs_in(reply), costs, rtol=1e-4)
        rows.append(Row(f"200 routes, {side:,}² {family}, {neighbors} neighbours, kept",
                        f"RoutingKit's {algorithm.upper()}", ours, theirs, "ms", each))
        yield rows[-1]
    yield mean_row("200 routes, priced, kept, mean", rows[0].peer, rows, mean)


def priced():
    yield from against_routingkit("cch", [("landscape", 512, 8), ("landscape", 512, 4),
                                          ("landscape", 1024, 8), ("prices", 256, 8)], 2, 3)


def hierarchy():
    yield from against_routingkit("ch", [("landscape", 512, 4), ("prices", 256, 8)], 1, 1)


def indexing():
    """A single route never repays an index, so all of it is built in the background."""
    grid = make_map("landscape", 1024)
    with mazed("--workers", 1) as server:
        grid_id = upload(server, grid)
        idle_work = 0
        for query in routes(random_pairs(grid)[:60]):
            server.post("batch", by_id(grid_id, neighbors=8, queries=[query]))
            before = server.cpu_ms()
            server.settle()
            idle_work += server.cpu_ms() - before
    yield Row("index, 1,024² landscape, 8 neighbours", "2 s a million cells", idle_work,
              2 * grid.size / 1000, "ms", 1)


def batches():
    with mazed("--workers", 1) as server:
        for family, neighbors in (("rooms", 8), ("random", 8), ("rooms", 4), ("landscape", 8)):
            grid = make_map(family, 1024)
            name = f"1,024² {family}, {neighbors} neighbours"

            def solve(cells, queries):
                return server.solve("batch", posted(cells, neighbors=neighbors, queries=queries), 2)

            ends = open_cells(grid, 40)
            singly, one = solve(grid, routes((a, b) for a in ends[:20] for b in ends[20:]))
            together, other = solve(grid, [{**query, "exits": ends[20:]}
                                           for query in routes(zip(ends[:20], ends))])
            assert math.isclose(sum(costs_in(one)), sum(costs_in(other)))
            yield Row(f"20 entries to 20 exits each, {name}", "the 400 pairs", together, singly,
                      "ms", 1 / 1.5)
            if family != "landscape":
                muddy = grid.copy()
                muddy[tuple(open_cells(grid, 1, 1)[0])] = 5
                queries = routes(random_pairs(grid))
                yield Row(f"200 routes, posted, one priced cell, {name}", "none",
                          solve(muddy, queries)[0], solve(grid, queries)[0], "ms", 0.5)


def random_edits(rng, grid, spared):
    """Ten cells, each of which takes the value of another."""
    cells = rng.integers(0, len(grid), (20, 2)).tolist()
    return [[*cell, int(grid[tuple(model)])] for cell, model in zip(cells[:10], cells[10:])
            if tuple(cell) not in spared]


def tick_rows(family, neighbors, ticks=TICKS):
    grid = make_map(family, 1024)
    pairs = random_pairs(grid)
    spared = {tuple(cell) for pair in pairs for cell in pair}
    fields = {"neighbors": neighbors, "queries": routes(pairs)}
    rng = np.random.default_rng(grids.SEED)
    name = f"1,024² {family}, {neighbors} neighbours"
    times, memory = [], []
    with mazed() as server:
        grid_id = upload(server, grid)
        server.warm_up("batch", by_id(grid_id, **fields))
        unchanged = statistics.median(
            server.post("batch", by_id(grid_id, **fields)).ms for _ in range(9))
        for _ in range(ticks):
            reply = server.post("batch", by_id(grid_id, keep=True, **fields,
                                               set=random_edits(rng, grid, spared)))
            grid_id = id_in(reply)
            times.append(reply.ms)
            memory.append(server.metric("kept_bytes") / 1e6)
    tenth = ticks // 10
    yield Row(f"a tick of 10 changes and 200 routes, {name}", "twice unchanged, or 10 ms more",
              statistics.mean(times), max(2 * unchanged, unchanged + 10), "ms", 1)
    for series, unit in ((times, "ms"), (memory, "MB")):
        yield Row(f"the last {tenth} of {ticks:,} ticks, {name}", "the first",
                  statistics.median(series[-tenth:]), statistics.median(series[:tenth]), unit, 0.8)


def ticks():
    for family, neighbors in (("rooms", 8), ("random", 8), ("rooms", 4), ("landscape", 8)):
        yield from tick_rows(family, neighbors)


def obstacles():
    with mazed("--workers", 1) as server:
        for family, neighbors in (("rooms", 8), ("random", 8), ("rooms", 4), ("landscape", 8)):
            grid = make_map(family, 1024)
            name = f"1,024² {family}, {neighbors} neighbours"
            grid_id = upload(server, grid)
            queries = routes(random_pairs(grid))
            cells = open_cells(grid, ROUTES, 1)

            def solve(**fields):
                return server.solve("batch", by_id(grid_id, neighbors=neighbors, **fields), 3)[0]

            server.warm_up("batch", by_id(grid_id, neighbors=neighbors, queries=queries))
            clear = solve(queries=queries)
            yield Row(f"200 routes past 200 blocked cells, kept, {name}", "none blocked",
                      solve(queries=queries, blocked=cells), clear, "ms", 0.25)
            towers = [{**query, "set": [[*cell, 0]]} for query, cell in zip(queries, cells)]
            yield Row(f"200 routes, each with its own wall, kept, {name}", "none set",
                      solve(queries=towers), clear, "ms", 0.25)


def keeping():
    walkers = [{"neighbors": neighbors, "agent_size": size}
               for neighbors in (4, 8) for size in (1, 2, 3, 4)]
    for family, bits in (("rooms", 1), ("rooms", 8), ("landscape", 8)):
        grid = make_map(family, 1024)
        name = f"1,024² {family}, {bits}-bit cells"
        grid[500:520, 500:520] = 1
        route = {"entry": [502, 502], "exits": [[510, 510]], "format": "moves"}
        with mazed() as server:
            times = {False: [], True: []}
            for number in range(18):
                grid[0, number] = not grid[0, number]
                keep = number % 2 == 1
                body = posted(grid, bits, keep=keep, **route)
                times[keep].append(server.best("paths", body, 1).ms)
                server.settle()
            yield Row(f"the first short route with keep, {name}", "posting",
                      statistics.median(times[True]), statistics.median(times[False]), "ms", 0.5)

            def rotation(body_for):
                bodies = [body_for(**route, **walker) for walker in walkers]
                return sum(server.best("paths", body, 1).ms for body in bodies * 5)

            grid_id = upload(server, grid)
            yield Row(f"eight terrains in rotation, {name}", "posting",
                      rotation(lambda **fields: by_id(grid_id, **fields)),
                      rotation(lambda **fields: posted(grid, bits, **fields)), "ms", 0.5)


def local_questions(grid):
    """Clears a place in the middle for them."""
    middle, far = len(grid) // 2, len(grid) - 20

    def near(row, col):
        return [middle + row, middle + col]

    grid[middle - 20:middle + 20, middle - 20:middle + 20] = 1
    grid[far - 5:far + 5, far - 5:far + 5] = 1
    walls = [near(-6, 0), near(0, -6)]
    grid[tuple(zip(*walls))] = 0
    entry, ringed = near(0, 0), near(9, 9)
    ring = [near(9 + row, 9 + col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
    return {
        "the nearer of two exits, with a blocked cell": ("paths", {
            "entry": entry, "exits": [near(4, 4), [far, far]], "max_paths": 1,
            "blocked": [near(2, 2)]}),
        "two exits, one ringed": ("paths", {
            "entry": entry, "exits": [near(4, 4), ringed], "blocked": ring}),
        "a ringed exit, squeezing": ("paths", {
            "entry": entry, "exits": [ringed], "blocked": ring, "neighbors": 8,
            "corners": "squeeze"}),
        "closest, two exits on walls": ("paths", {"entry": entry, "exits": walls, "closest": True}),
        "distances near two far sources": ("distances", {
            "exits": [entry, [far, far]], "max_cost": 5, "format": "list"}),
        "the three cheapest paths": ("paths/all", {
            "entry": entry, "exits": [near(4, 4)], "order": "shortest", "max_paths": 3}),
    }


def local():
    for family in ("rooms", "landscape"):
        grid = make_map(family, 6001)
        questions = local_questions(grid)
        with mazed() as server:
            grid_id = upload(server, grid)
            for name, (route, fields) in questions.items():
                server.best(route, by_id(grid_id, **fields), 1)
                server.settle()
                yield Row(f"{name}, 6,001² {family}, kept", "5 ms",
                          server.best(route, by_id(grid_id, **fields), 3).ms, 5, "ms", 1)


PARTS = {"priced": priced, "hierarchy": hierarchy, "indexing": indexing, "batches": batches,
         "ticks": ticks, "obstacles": obstacles, "keeping": keeping, "local": local}
