"""The whole service against a bare libmicrohttpd, cJSON, and Fastify with PathFinding.js."""
import json
import re

import grids
from harness import CORES, HERE, MAZED, Row, Server, as_file, mazed, on_core, program, run

HUGE = 9999
POOL_SIZES = (32 << 10, 128 << 10)
FINDERS = ("BreadthFirstFinder", "AStarFinder")


def huge():
    for family in grids.FAMILIES:
        grid = grids.make(family, HUGE)
        cells = grids.as_digits(grid)
        ends = grids.corner_to_corner(grid)
        request = grids.body(cells, format="moves", **ends)
        bare_times = []
        for pool in POOL_SIZES:
            with Server(program("bare_server"), pool) as bare:
                bare_times.append(bare.best("paths", request, 3).ms)
        with mazed() as server:
            reply = server.best("paths", request, 3)
            assert json.loads(reply.body)["paths"]
            yield Row(f"9,999² {family}, 200 MB of JSON to moves", "receiving it, bare",
                      reply.ms, min(bare_times), "ms", 1 / 4)
            yield Row(f"9,999² {family}, peak memory", "3 bytes a cell",
                      server.peak_memory() / grid.size, 3, "B/cell", 1)
            dfs = server.best("paths", grids.body(cells, format="moves", search="dfs", **ends), 1)
            mask = server.best("flood", grids.body(cells, format="mask", entry=[0, 0]), 1)
            yield Row(f"9,999² {family}, dfs", "the time limit", dfs.ms, 10000, "ms", 1)
            yield Row(f"9,999² {family}, flood mask", "the time limit", mask.ms, 10000, "ms", 1)


def decoding():
    grid = grids.make("random", 1001)
    levels = grids.np.random.default_rng(grids.SEED).integers(0, 256, grid.shape)
    spellings = {
        "0,1": (grids.as_digits(grid), 100),
        "0, 1": (grids.as_digits(grid, b", "), 100),
        "true,false": (grids.as_spelled(grid, [False, True]), 10),
        '"floor","wall"': (grids.as_spelled(grid, ["floor", "wall"]), 10),
        "0.0,1.0": (grids.as_spelled(grid, [0.0, 1.0]), 10),
        "0 to 255": (grids.as_spelled(levels, range(256)), 10),
        "indented": (grids.as_spelled(grid, [0, 1], indent=4), 10),
    }
    with mazed("--workers", 1) as server:
        for name, (cells, target) in spellings.items():
            request = grids.body(cells, entry=[0, 0], format="none")
            with as_file(request) as path:
                theirs = float(run(program("cjson"), path))
            ours = server.best("flood", request, 9, "decode").decode
            yield Row(f"decoding 1,001², `{name}`", "cJSON", ours, theirs, "ms", target)


def request_rate(server, request):
    script = (b'wrk.method = "POST"\nwrk.headers["Content-Type"] = "application/json"\n'
              b"wrk.body = [==[" + request + b"]==]\n")
    with as_file(script) as path:
        reports = [run(*on_core(CORES[-1], "wrk", "-t1", "-c32", "-d2s", "-s", path,
                                f"http://127.0.0.1:{server.port}/v1/paths")) for _ in range(2)]
    assert not any(b"Non-2xx" in report or b"errors" in report for report in reports), reports
    return max(float(re.search(rb"Requests/sec:\s*([\d.]+)", report)[1]) for report in reports)


def rate_of_new(server, request):
    with server:
        return request_rate(server, request)


def fastify(finder):
    return Server(*on_core(CORES[0], "node", HERE / "fastify" / "server.js", finder))


def maze_request(side):
    grid = grids.make("maze", side)
    return grids.body(grids.as_digits(grid), **grids.corner_to_corner(grid))


def small():
    request = maze_request(31)
    ours = rate_of_new(Server(*on_core(CORES[0], MAZED, "--port", 0)), request)
    bare = max(rate_of_new(Server(*on_core(CORES[0], program("bare_server"), pool)), request)
               for pool in POOL_SIZES)
    yield Row("31² maze, 32 connections, one core", "bare libmicrohttpd", ours, bare,
              "req/s", 0.55)
    node = max(rate_of_new(fastify(finder), request) for finder in FINDERS)
    yield Row("31² maze, 32 connections, one core", "Fastify, PathFinding.js", ours, node,
              "req/s", 8)

    request = maze_request(1001)
    with Server(*on_core(CORES[0], MAZED, "--port", 0)) as server:
        reply = server.best("paths", request, 9)
    times = []
    for finder in FINDERS:
        with fastify(finder) as server:
            other = server.best("paths", request, 5)
        assert json.loads(other.body)["paths"][0]["cells"] == \
            json.loads(reply.body)["paths"][0]["cells"]
        times.append(other.ms)
    yield Row("1,001² maze, one request", "Fastify, PathFinding.js", reply.ms, min(times), "ms", 30)


PARTS = {"huge": huge, "decoding": decoding, "small": small}
