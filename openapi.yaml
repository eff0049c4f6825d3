openapi: 3.1.0
info:
  title: mazed
  version: 1.1.0
  summary: Paths and regions in grids, over HTTP and JSON
  description: |
    Post a grid or a saved maze and a question about it; the reply is the answer, as JSON or drawn.

    ## Requests

    A body is one JSON object, whatever its `Content-Type`, and may come with
    `Content-Encoding: gzip`. White space, the order of keys and a byte order mark do not matter.
    A file may also be uploaded as `multipart/form-data`. Replies are never compressed; a 415 says
    with `Accept-Encoding` what requests may be.
    `mazed solve [ROUTE] FILE [field=value…] [-o OUT]` answers the same questions without a server.

    Any field may be `null`, which is the same as leaving it out; the schemas do not repeat this.
    An unknown field is refused, with a guess at the name meant. A field that the chosen `search` or
    `order` has no use for is refused too, unless it holds its default, and so are two fields that do
    not go together.

    ## Results

    Costs have 12 significant digits, and it is these rounded costs that are sorted and compared
    with `max_cost`. They are summed as doubles, so the last digit can be off on a long path whose
    prices are a trillion times apart. Where routes tie, any of them may be chosen, but a request
    that carries its grid and finishes in time gets the same reply on every machine.

    A reply is JSON unless the request has `draw`, which also adds `X-Content-Type-Options`. Errors are always JSON.

    ## Limits

    `GET /v1/limits` reports the server's limits. A request is refused as soon as it is known to
    pass one, and the message names the limit and its flag. The server goes on reading a refused
    upload, so that the client can finish sending and see the status.

    ## Browsers

    A request with an `Origin` is served if that is a page on localhost, is named by
    `--cors-origin`, or matches `Host` on a server that listens beyond loopback. Its reply has
    `Access-Control-Allow-Origin`, `Access-Control-Expose-Headers`, `Timing-Allow-Origin` and `Vary`.
    The origin and the API key are checked before the body is decoded.

    Every route answers `OPTIONS` with 204 and `Allow`, and needs no key for it. A preflight also
    gets `Access-Control-Allow-Methods`, `Access-Control-Allow-Headers`,
    `Access-Control-Allow-Private-Network` and `Access-Control-Max-Age`. `HEAD` works wherever `GET` does.
servers:
  - { url: /, description: 'The server that sent this file, on port 8080 by default' }
security: [{}, { apiKey: [] }]
tags:
  - { name: Solving, description: Questions about a grid }
  - { name: Server, description: The server's state and its own pages }

paths:
  /v1/paths:
    parameters: &requestId [$ref: '#/components/parameters/RequestId']
    post:
      operationId: findPaths
      tags: [Solving]
      summary: One path to each exit
      description: When no exit can be reached, the status is still 200 and `paths` is empty.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PathsRequest' }
            examples:
              border:
                summary: The ways out of a maze
                value: { grid: [[1, 0, 1, 1], [1, 0, 0, 0], [1, 1, 1, 1]], entry: [0, 1] }
              prices:
                summary: Around the water, between marked cells
                value: { grid: ['S~E', '...'], entry: { value: S }, exits: { value: E }, costs: { '~': 5 }, format: moves }
              unreachable:
                summary: Exits out of reach, with cells as [x, y]
                value: { grid: "..#.\n..#.\n", axes: xy, entry: [0, 0], exits: [[1, 0], [2, 0], [3, 1]] }
              closest:
                summary: As near as possible
                value: { grid: ['...#.'], entry: [0, 0], exits: [[0, 4]], closest: true, format: waypoints }
              smooth:
                summary: A straight line across a room
                value: { grid: ['....', '....'], entry: [0, 0], exits: [[1, 3]], smooth: true, format: none }
              trace:
                summary: A search to animate
                value: { grid: ['...', '.#.'], entry: [0, 0], exits: [[1, 2]], search: dfs, trace: true, format: moves }
              file:
                summary: A saved maze with thin walls, from door to door
                value: { file: "+  +--+\n|     |\n+--+  +\n", format: moves }
              drawn:
                summary: The answer as text
                value: { grid: ['#.##', '#..#', '##.#'], draw: text }
              board:
                summary: Over a seam and up the stairs, to a cell beside the exit
                value:
                  { grid: ['.#..', '####', '...#'], wrap: x, links: [{ from: [0, 3], to: [2, 0], cost: 4 }],
                    entry: [0, 0], exits: [[2, 2]], within: 1, format: moves }
              outOfBounds:
                summary: Row and column swapped (refused)
                value: { grid: ['....', '....'], entry: [3, 0] }
              unknownGrid:
                summary: A grid that is not kept (refused)
                value: { grid_id: 0f1e2d3c4b5a69788796a5b4c3d2e1f00f1e2d3c4b5a69788796a5b4c3d2e1f0, entry: [0, 0] }
          multipart/form-data: &upload { schema: { $ref: '#/components/schemas/Upload' } }
      responses:
        '200':
          description: The paths
          headers: &replyHeaders
            X-Request-Id: { $ref: '#/components/headers/RequestId' }
            Server-Timing: { $ref: '#/components/headers/ServerTiming' }
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PathsReply' }
              examples:
                border:
                  value:
                    { rows: 3, cols: 4, exit_rule: border, truncated: false,
                      paths: [{ exit: [1, 3], steps: 3, cost: 3, cells: [[0, 1], [1, 1], [1, 2], [1, 3]] }] }
                prices:
                  value:
                    { rows: 2, cols: 3, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [0, 2], steps: 4, cost: 4, moves: DRRU }] }
                unreachable:
                  value:
                    { rows: 2, cols: 4, exit_rule: listed, truncated: false,
                      paths: [{ exit: [1, 0], steps: 1, cost: 1, cells: [[0, 0], [1, 0]] }],
                      unreachable: [{ exit: [2, 0], reason: wall }, { exit: [3, 1], reason: cut_off }] }
                closest:
                  value:
                    { rows: 1, cols: 5, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [0, 4], partial: true, end: [0, 2], steps: 2, cost: 2, waypoints: [[0, 0], [0, 2]] }] }
                smooth:
                  value:
                    { rows: 2, cols: 4, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [1, 3], steps: 4, cost: 4, smoothed: [[0, 0], [1, 3]] }] }
                trace:
                  value:
                    { rows: 2, cols: 3, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [1, 2], steps: 3, cost: 3, moves: RRD }],
                      trace: { cells: [[0, 0], [1, 0], [0, 1], [0, 2], [1, 2]], parents: [-1, 0, 0, 2, 3] } }
                file:
                  value:
                    { rows: 1, cols: 2, form: posts, entry: [0, 0], exit_rule: doors, truncated: false,
                      paths: [{ exit: [0, 1], steps: 1, cost: 1, moves: R }] }
                board:
                  value:
                    { rows: 3, cols: 4, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [2, 2], end: [2, 1], steps: 3, cost: 6, moves: L@R }] }
            image/png: &picture { schema: { $ref: '#/components/schemas/DrawnPicture' } }
            text/plain:
              schema: { $ref: '#/components/schemas/DrawnText' }
              examples: { drawn: { value: "#*##\n#**#\n##*#\n" } }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/paths/all:
    parameters: *requestId
    post:
      operationId: findAllPaths
      tags: [Solving]
      summary: Every path that repeats no cell
      description: >-
        Dead ends are pruned, so the time from one path to the next is polynomial in the grid's size.
        Running out of time or of reply size is no error here: the reply has the paths found by then.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AllPathsRequest' }
            examples:
              backtracking:
                summary: Both ways round a pillar
                value: { grid: ['...', '.#.', '...'], entry: [0, 0], exits: [[0, 2]], format: moves }
              cheapest:
                summary: The two cheapest of four
                value:
                  { grid: [[1, 1, 1], [2, 3, 1]], costs: values, entry: [0, 0], exits: [[0, 2]],
                    order: shortest, max_paths: 2, format: moves }
          multipart/form-data: *upload
      responses:
        '200':
          description: The paths
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AllPathsReply' }
              examples:
                backtracking:
                  value:
                    { rows: 3, cols: 3, exit_rule: listed, truncated: false, unreachable: [],
                      paths: [{ exit: [0, 2], steps: 6, cost: 6, moves: DDRRUU }, { exit: [0, 2], steps: 2, cost: 2, moves: RR }] }
                cheapest:
                  value:
                    { rows: 2, cols: 3, exit_rule: listed, truncated: true, truncated_by: max_paths,
                      paths: [{ exit: [0, 2], steps: 2, cost: 2, moves: RR }, { exit: [0, 2], steps: 4, cost: 6, moves: RDRU }] }
            image/png: *picture
            text/plain: &text { schema: { $ref: '#/components/schemas/DrawnText' } }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/flood:
    parameters: *requestId
    post:
      operationId: flood
      tags: [Solving]
      summary: The region around one cell
      description: >-
        Spreads from `entry`, which is part of the result, over cells of the same value. With `open`
        or `walls` it spreads over every cell that these leave open, whatever its value, and
        with thin walls through every open side.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/FloodRequest' }
            examples:
              waves:
                summary: Breadth first, wave by wave
                value: { grid: [aab, abb], entry: [1, 2], search: bfs, trace: true }
              tolerance:
                summary: Similar heights, as runs
                value: { grid: { width: 3, height: 2, data: [10, 12, 30, 9, 31, 11] }, entry: [0, 0], tolerance: 2, format: runs }
              mask:
                summary: Packed both ways
                value: { grid: { width: 2, height: 2, bits: 8, data: AAEAAA== }, entry: [0, 0], format: mask }
          multipart/form-data: *upload
      responses:
        '200':
          description: The region
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FloodReply' }
              examples:
                waves:
                  value:
                    { rows: 2, cols: 3, value: b, size: 3, bounds: [[0, 1], [1, 2]],
                      cells: [[1, 2], [0, 2], [1, 1]], waves: [1, 2], parents: [-1, 0, 0] }
                tolerance:
                  value: { rows: 2, cols: 3, value: 10, size: 3, bounds: [[0, 0], [1, 1]], runs: [[0, 0, 2], [1, 0, 1]] }
                mask:
                  value:
                    { rows: 2, cols: 2, value: 0, size: 3, bounds: [[0, 0], [1, 1]],
                      mask: { width: 2, height: 2, bits: 1, data: gMA= } }
            image/png: *picture
            text/plain: *text
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/regions:
    parameters: *requestId
    post:
      operationId: findRegions
      tags: [Solving]
      summary: All regions, or match-3 lines
      description: >-
        Splits the grid into connected groups of equal values. With `open`, `walls` or thin walls it
        groups the open cells, whatever their values.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/RegionsRequest' }
            examples:
              islands:
                summary: Count and label the islands
                value: { grid: [[1, 0, 1], [1, 0, 0]], values: [1], max_regions: 0, labels: true }
              lines:
                summary: An L-shaped match
                value: { grid: [rrr, rgb, rbg], min_line: 3, format: none }
          multipart/form-data: *upload
      responses:
        '200':
          description: The regions
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RegionsReply' }
              examples:
                islands:
                  value: { rows: 2, cols: 3, count: 2, truncated: true, regions: [], labels: [[1, 0, 2], [1, 0, 0]] }
                lines:
                  value:
                    { rows: 3, cols: 3, count: 1, truncated: false,
                      regions: [{ first: [0, 0], value: r, size: 5, bounds: [[0, 0], [2, 2]],
                                  lines: [{ first: [0, 0], direction: R, length: 3 }, { first: [0, 0], direction: D, length: 3 }] }] }
            image/png: *picture
            text/plain: *text
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/distances:
    parameters: *requestId
    post:
      operationId: findDistances
      tags: [Solving]
      summary: Movement range, distance map or flow field
      description: >-
        Takes exactly one of `entry` and `exits`. The first measures from that cell outwards, across
        border cells too. The second measures from every cell to the exit that is cheapest for it.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/DistancesRequest' }
            examples:
              range:
                summary: Where two movement points lead
                value: { grid: ['..~.', '~#..'], costs: { '~': 2 }, entry: [0, 0], max_cost: 2, format: list }
              flow:
                summary: The way to the exit from everywhere
                value: { grid: ['..E', '.##'], exits: { value: E }, flow: true }
          multipart/form-data: *upload
      responses:
        '200':
          description: The costs
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/DistancesReply' }
              examples:
                range:
                  value: { rows: 2, cols: 4, reached: 3, farthest: { cell: [1, 0], cost: 2 }, list: [[0, 0, 0], [0, 1, 1], [1, 0, 2]] }
                flow:
                  value:
                    { rows: 2, cols: 3, reached: 4, farthest: { cell: [1, 0], cost: 3 },
                      distances: [[2, 1, 0], [3, null, null]], flow: ['RR*', 'U..'] }
            image/png: *picture
            text/plain: *text
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/batch:
    parameters: *requestId
    post:
      operationId: batch
      tags: [Solving]
      summary: Many queries on one grid
      description: |
        Fields beside `queries` are shared: each query takes those that its route has. But `open`,
        `walls`, `costs` and `corners` do not reach `flood` and `regions`, where they would change what
        is asked.

        - A query's own field replaces the shared one, except that the two `blocked` lists are joined.
        - The shared `set` comes first, and a query's own changes hold for that query alone.
        - Its `open` or `walls` replaces both, and `entry` in a `distances` query drops the shared `exits`.
        - If `costs` and `walls` disagree on a value, the one that is the query's own decides that value.
        - Shared cells are read with the shared `axes`, even by a query that has its own.

        A query that fails has an `error` for its result and does not affect the others. The time
        and reply limits count for the batch as a whole; when one is reached, the finished queries
        keep their results and the others get its error. If the errors alone would not fit the reply,
        the whole batch is `response_too_large`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BatchRequest' }
            examples:
              keep:
                summary: Two units, one goal, and the grid kept
                value:
                  grid: [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
                  keep: true
                  exits: [[0, 2]]
                  queries:
                    - { op: paths, entry: [0, 0], format: moves }
                    - { op: distances, format: none }
              kept:
                summary: The kept grid, with one bad query
                value:
                  grid_id: 627744a67d7198ccb589c898716fa4da0ae862cc92506caa84b9abd84f51044c
                  queries:
                    - { op: flood, entry: [0, 0], format: none }
                    - { op: paths, entry: [1, 1] }
          multipart/form-data: *upload
      responses:
        '200':
          description: A result for each query
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/BatchReply' }
              examples:
                keep:
                  value:
                    grid_id: 627744a67d7198ccb589c898716fa4da0ae862cc92506caa84b9abd84f51044c
                    rows: 3
                    cols: 3
                    results:
                      - { op: paths, rows: 3, cols: 3, exit_rule: listed, truncated: false, unreachable: [],
                          paths: [{ exit: [0, 2], steps: 2, cost: 2, moves: RR }] }
                      - { op: distances, rows: 3, cols: 3, reached: 8, farthest: { cell: [2, 0], cost: 4 } }
                kept:
                  value:
                    rows: 3
                    cols: 3
                    results:
                      - { op: flood, rows: 3, cols: 3, value: 0, size: 8, bounds: [[0, 0], [2, 2]] }
                      - op: paths
                        error:
                          { status: 422, code: entry_blocked, title: The entry is blocked, pointer: /queries/1/entry,
                            detail: 'The entry [1, 1] holds 1, which is a wall. Start from an open cell, or say which values are "open".' }
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/grid:
    parameters: *requestId
    post:
      operationId: readGrid
      tags: [Solving]
      summary: What was understood
      description: >-
        Reads a grid or a file and solves nothing. With `keep`, this is the way to upload a map for later,
        and its `hex` is kept with it. The terrain fields decide which `entry` and `exits` are found.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/GridRequest' }
            examples:
              table:
                summary: A table with two doors
                value: { file: "1;0;1\n1;0;1\n1;0;1\n" }
          multipart/form-data: *upload
      responses:
        '200':
          description: The grid
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/GridReply' }
              examples:
                table:
                  value:
                    { rows: 3, cols: 3, form: table, values: [{ value: 1, count: 6 }, { value: 0, count: 3 }],
                      entry: [0, 1], exit_rule: doors, exits: [[2, 1]], grid: [[1, 0, 1], [1, 0, 1], [1, 0, 1]] }
            image/png: *picture
            text/plain: *text
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/UnknownGrid' }
        '422': { $ref: '#/components/responses/Unprocessable' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /v1/limits:
    parameters: *requestId
    get:
      operationId: getLimits
      tags: [Server]
      summary: The limits in force
      responses:
        '200':
          description: The limits
          headers: *replyHeaders
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Limits' }
              examples:
                defaults:
                  summary: With two cores and 2 GiB of memory
                  value:
                    { max_side: 65535, max_cells: 134217728, max_body: 536870912, max_paths: 10000,
                      max_queries: 10000, max_response: 268435456, time_limit_ms: 10000,
                      max_memory: 1073741824, max_kept: 268435456, workers: 2, max_queue: 256,
                      max_connections: 4096, idle_ms: 75000, min_rate: 65536, slow_ms: 10000,
                      drain_ms: 0, grace_ms: 20000 }
        '401': { $ref: '#/components/responses/Unauthorized' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /healthz:
    parameters: *requestId
    get:
      operationId: getHealth
      tags: [Server]
      summary: Whether the process is alive
      security: []
      responses:
        '200': { $ref: '#/components/responses/Up' }
        4XX: { $ref: '#/components/responses/Refused' }

  /readyz:
    parameters: *requestId
    get:
      operationId: getReadiness
      tags: [Server]
      summary: Whether to send it work
      description: Turns to 503 once the server has been told to stop.
      security: []
      responses:
        '200': { $ref: '#/components/responses/Up' }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /metrics:
    parameters: *requestId
    get:
      operationId: getMetrics
      tags: [Server]
      summary: Metrics for Prometheus
      security: []
      responses:
        '200':
          description: Prometheus's text format, version 0.0.4
          headers: *replyHeaders
          content: { text/plain: { schema: { type: string } } }
        4XX: { $ref: '#/components/responses/Refused' }
        '503': { $ref: '#/components/responses/Busy' }

  /openapi.yaml:
    parameters: *requestId
    get:
      operationId: getReference
      tags: [Server]
      summary: This reference
      security: []
      responses:
        '200':
          description: The OpenAPI document
          headers: &fileHeaders
            X-Request-Id: { $ref: '#/components/headers/RequestId' }
            Server-Timing: { $ref: '#/components/headers/ServerTiming' }
            Cache-Control: { required: true, schema: { type: string, const: no-cache } }
            X-Content-Type-Options: { required: true, schema: { type: string, const: nosniff } }
            Content-Security-Policy: { required: true, schema: { type: string } }
          content: { application/yaml: { schema: { type: string } } }
        4XX: { $ref: '#/components/responses/Refused' }

  /:
    parameters: *requestId
    get:
      operationId: getPlayground
      tags: [Server]
      summary: The playground
      security: []
      responses:
        '200':
          description: A page for trying the API, whose scripts and styles are served under `/web/`
          headers: *fileHeaders
          content: { text/html: { schema: { type: string } } }
        4XX: { $ref: '#/components/responses/Refused' }

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed under `/v1/` if, and only if, the server was started with `MAZED_API_KEY`.

  parameters:
    RequestId:
      name: X-Request-Id
      in: header
      description: An id for the reply and the server's log. One of another form is replaced.
      schema: { $ref: '#/components/schemas/RequestId' }

  headers:
    RequestId:
      description: The caller's id for the request, or else one that the server made
      required: true
      schema: { $ref: '#/components/schemas/RequestId' }
    ServerTiming:
      description: >-
        Milliseconds spent reading the request, waiting for a worker, solving (all that lies between
        the decoded cells and the answer) and writing the reply
      required: true
      schema:
        type: string
        pattern: '^decode;dur=\d+\.\d{3}, queue;dur=\d+\.\d{3}, solve;dur=\d+\.\d{3}, encode;dur=\d+\.\d{3}$'

  responses:
    Up:
      description: It is.
      headers: *replyHeaders
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Health' }
          examples: { up: { value: { status: ok } } }
    Refused:
      description: The request is refused; `code` says why.
      headers: *replyHeaders
      content: &problem
        application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
    Unauthorized:
      description: The API key is missing or wrong.
      headers:
        WWW-Authenticate: { required: true, schema: { type: string, const: Bearer } }
        X-Request-Id: { $ref: '#/components/headers/RequestId' }
        Server-Timing: { $ref: '#/components/headers/ServerTiming' }
      content: *problem
    UnknownGrid:
      description: This server does not hold the grid that `grid_id` names.
      headers: *replyHeaders
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            unknownGrid:
              value:
                { status: 404, code: unknown_grid, title: No such kept grid, pointer: /grid_id,
                  detail: 'No grid with this id is kept here. Send the same request with "grid" and "keep": true in place of "grid_id".' }
    Unprocessable:
      description: The JSON is sound, but what it asks is wrong or too much.
      headers: *replyHeaders
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
          examples:
            outOfBounds:
              value:
                status: 422
                code: out_of_bounds
                title: A cell is outside the grid
                pointer: /entry
                detail: >-
                  The cell [3, 0] is outside the grid of 2 rows and 4 columns; a cell is [row, col],
                  counted from 0. The swapped pair would fit: for [x, y], add "axes": "xy".
    Busy:
      description: The same request may succeed later, or on another replica.
      headers:
        Retry-After: { description: Seconds to wait, required: true, schema: { type: string, pattern: '^\d+$' } }
        X-Request-Id: { $ref: '#/components/headers/RequestId' }
        Server-Timing: { $ref: '#/components/headers/ServerTiming' }
      content: *problem

  schemas:
    # Cells, values and grids

    Cell:
      description: '`[row, col]`, or `[x, y]` if `axes` says so. `[0, 0]` is the top left cell.'
      type: array
      items: { type: integer, minimum: 0, maximum: 65534 }
      minItems: 2
      maxItems: 2
    Cells: { type: array, items: { $ref: '#/components/schemas/Cell' } }
    Value:
      description: >-
        What a cell holds. A number and the string that JavaScript prints for it are the same value,
        so `1` matches `1.0` and `"1"`, but not `"1.0"` or `true`. Replies use the spelling that
        comes first in the grid. Whole numbers written out beyond ±2^53 are refused, as are strings of
        more than 256 bytes and grids with more than 1,048,576 distinct strings.
        A pixel is a grey from 0 to 255, or a colour, `"#rrggbb"` or `"#rrggbbaa"`.
      type: [number, string, boolean]
    Row:
      description: >-
        Values, with `null` for a hole, which no path enters and no region includes. Here, and only
        here, bare `NaN`, `Infinity` and `-Infinity` are holes too.
      type: array
      minItems: 1
      items: { oneOf: [$ref: '#/components/schemas/Value', type: 'null', $ref: '#/components/schemas/Colour', $ref: '#/components/schemas/WalledCell'] }
    Colour:
      description: '`[r, g, b]` or `[r, g, b, a]`. A grid of colours is a picture.'
      type: array
      items: { type: integer, minimum: 0, maximum: 255 }
      minItems: 3
      maxItems: 4
    WalledCell:
      description: >-
        A cell with thin walls, as generators write it: `top`, `right`, `bottom`, `left`, or `north`,
        `east`, `south`, `west`, or `n`, `e`, `s`, `w`, or `up` and `down`, in any letter case,
        directly or under `walls`; or
        `walls` as four booleans from the top clockwise. `true` or 1 is a wall, and other keys are ignored.
        Its value is the number that has 1, 2, 4, 8 for U, R, D, L, and `sides` defaults to `{"walls": "URDL"}`.
      type: object
      additionalProperties: true
    Range:
      description: The numbers from `min` to `max`, both included. A missing end is unbounded. For colours it is brightness on white paper.
      type: object
      properties: { min: { type: number, format: double }, max: { type: number, format: double } }
      additionalProperties: false
    ValueSet:
      description: A list of values and ranges, or one range
      oneOf:
        - type: array
          items: { oneOf: [$ref: '#/components/schemas/Value', $ref: '#/components/schemas/Range'] }
        - $ref: '#/components/schemas/Range'
    Marker:
      description: >-
        The cells that hold this value, of which there must be some. The value is open for this query.
        If `walls` names it, a path may start or end there but not pass through.
      type: object
      required: [value]
      properties: { value: { $ref: '#/components/schemas/Value' } }
      additionalProperties: false
    Grid:
      description: >-
        A rectangle of 1 to 65,535 cells a side, top row first. Text that is plainly a table or a
        picture is refused as `unknown_value`: send that as `file`.
      oneOf:
        - title: Rows of values
          type: array
          minItems: 1
          items: { $ref: '#/components/schemas/Row' }
          examples: [[[0, 1], [0, 0]], [[red, blue], [red, null]], [[[0, 0, 0], [255, 0, 0]], [[0, 0, 0], [0, 0, 0]]]]
        - title: Rows of text
          description: Each Unicode code point is a cell, so a value of several code points is never one.
          type: array
          minItems: 1
          items: { type: string }
          examples: [['.#', '..']]
        - title: One text
          description: Rows of text that end in LF or CRLF. Empty lines before and after them are skipped.
          type: string
          examples: ["\n.#\r\n..\r\n"]
        - $ref: '#/components/schemas/FlatGrid'
        - $ref: '#/components/schemas/TileLayer'
    Side: { type: integer, minimum: 1, maximum: 65535 }
    Layer:
      type: object
      properties:
        width: { $ref: '#/components/schemas/Side' }
        height: { $ref: '#/components/schemas/Side' }
        data:
          description: >-
            All cells, one row after another: a list, or packed numbers in base64. The fields below
            are for base64 only.
          oneOf: [$ref: '#/components/schemas/Row', type: string]
        bits:
          description: >-
            The size of a packed cell; 16 and 32 bits are little-endian. At 1 bit, the leftmost cell is the
            highest bit and each row is padded to whole bytes, which is what `numpy.packbits(axis=1)` makes.
          type: integer
          enum: [1, 8, 16, 32]
        signed: { $ref: '#/components/schemas/Flag', description: Cells of 8 bits or more are two's complement. }
        float: { $ref: '#/components/schemas/Flag', description: Cells of 32 bits are floats. NaN and the infinities are holes. }
        channels: { description: 'Cells of 32 bits are colours, as in a canvas''s `ImageData`.', type: string, enum: [rgba] }
        encoding:
          description: As Tiled writes it. With `base64`, `bits` may be left out and is then 32.
          type: string
          enum: [base64, csv]
        compression:
          description: How the packed bytes were compressed; the empty string means not at all.
          type: string
          enum: ['', zlib, gzip, zstd]
    FlatGrid:
      allOf: [$ref: '#/components/schemas/Layer']
      required: [width, height, data]
      unevaluatedProperties: false
      examples:
        - { width: 2, height: 2, data: [0, 1, 0, 0] }
        - { width: 2, height: 2, bits: 1, data: QAA= }
        - { width: 2, height: 2, bits: 8, signed: true, data: AP8AAA== }
        - { width: 2, height: 2, bits: 16, data: AAAAAQAAAAA= }
        - { width: 2, height: 2, bits: 32, float: true, data: AAAAAAAAIEAAAAAAAAAAAA== }
        - { width: 2, height: 2, bits: 32, channels: rgba, data: AAAA//8AAP8AAAD/AAAA/w== }
    TileLayer:
      description: >-
        A tile layer of a Tiled map, unchanged. A tile counts as the same however it is flipped or
        rotated, and other keys are ignored. In an infinite map, `[0, 0]` is the top left of the `chunks`.
      allOf:
        - $ref: '#/components/schemas/Layer'
        - type: object
          required: [type]
          properties:
            type: { type: string, const: tilelayer }
            chunks: { type: array, items: { type: object, additionalProperties: true } }
          additionalProperties: true
      examples:
        - { type: tilelayer, name: ground, width: 2, height: 2, encoding: csv, data: [0, 2147483649, 0, 0] }
        - { type: tilelayer, width: 2, height: 2, encoding: base64, compression: zlib, data: eJxjYGBgYGRAAAAAHAAC }
    GridId:
      description: A SHA-256 hash of all that was read (size, cells, spellings, walls, marks), so every replica gives the same
      type: string
      pattern: '^[0-9a-f]{64}$'
    Form:
      description: |
        | Form | A file that holds |
        |---|---|
        | `characters` | a character a cell |
        | `table` | values between commas, semicolons, tabs or spaces |
        | `array` | an array as JSON or as source code writes it, or any JSON form of `grid` |
        | `posts` | thin walls drawn with posts, as in `+--+` |
        | `movingai` | a Moving AI `.map` |
        | `tiled` | a Tiled map, as JSON or `.tmx` |
        | `picture` | a PNG, JPEG or PGM, in which a cell is a pixel |
      type: string
      enum: [characters, table, array, posts, movingai, tiled, picture]
    Sides:
      description: >-
        The cells' numbers are bit masks of thin walls. One of the two keys names the sides that 1, 2, 4
        and 8 stand for. A side is shut if either of its cells says so, and every cell is open unless
        the terrain fields say otherwise. A mask is 0 to 15, or in text a hexadecimal digit. With
        `keep`, the grid remembers its sides. Only with 4 neighbours and a walker of one cell, and not with
        `tolerance` or `min_line`.
      type: object
      properties: { walls: { type: string, pattern: '^[UDLR]{4}$' }, openings: { type: string, pattern: '^[UDLR]{4}$' } }
      additionalProperties: false
    Edits:
      description: >-
        `[row, col, value]` for each cell to change first, in the order of `axes`; later ones win. It holds
        for this request or query alone. With `keep`, the changed grid is kept under an id of its own.
      type: array
      items: { type: array, items: { type: [number, string, boolean, 'null'] }, minItems: 3, maxItems: 3 }

    # Request fields. Each default stands in a schema of its own, because some client generators
    # make a property required when it has a default itself. A field that a query can take from its
    # batch has none: a generated model would fill it in, and so override the shared one.

    Flag: { type: boolean, default: false }
    Axes:
      description: >-
        `rc` unless given. With `xy`, cells are `[x, y]`, column first, in the request and the reply, runs and list
        items included. Grids, matrices and the order of results go row by row either way.
      type: string
      enum: [rc, xy]
    Neighbors: { description: '4 unless given; 8 adds the diagonals. With `hex`, 4 and 6 both mean six.', type: integer, enum: [4, 6, 8] }
    Corners:
      description: >-
        How many of the two cells that a diagonal step passes between must be open: both for `avoid`,
        one for `cut`, none for `squeeze`. Unless given it is `avoid`, but `squeeze` for flood and
        regions. With 4 neighbours it is accepted and changes nothing.
      type: string
      enum: [avoid, cut, squeeze]
    AgentSize:
      description: >-
        The side of a square walker, 1 unless given. Its place and its price are those of its top left cell. For
        `corners`, a place is open if the square fits there, and it is on the border if the square touches it.
      type: integer
      minimum: 1
    Hex:
      description: >-
        Six neighbours, each a step of 1. The odd or even rows (`-r`) lie half a cell to the right, with
        the moves `LRQEZC`; or those columns (`-q`) lie half a cell lower, with `UDQEZC`. Not with 8
        neighbours, thin walls, `corners`, `diagonal_cost`, `agent_size`, `radius`, `keep_away`,
        `smooth` or `min_line`.
      type: string
      enum: [odd-r, even-r, odd-q, even-q]
    Wrap:
      description: >-
        Stepping off one edge enters at the other, so that edge is no border. It needs 3 cells that
        way, and an even number where hex rows or columns alternate.
      type: string
      enum: [x, y, both]
    Link:
      description: >-
        Stairs or a teleporter: one step, tried after the neighbours, that costs `cost` in place of a
        price. It lies unused while an end is not open, and has no heading for `turn_cost`. In a flood it
        joins two cells that belong; for regions it does so both ways.
      type: object
      required: [from, to]
      properties:
        from: { $ref: '#/components/schemas/Cell' }
        to: { $ref: '#/components/schemas/Cell' }
        cost: { $ref: '#/components/schemas/LinkCost' }
        both_ways: { $ref: '#/components/schemas/BothWays' }
      additionalProperties: false
    LinkCost: { type: number, format: double, minimum: 0, maximum: 1000000000, default: 1 }
    BothWays: { type: boolean, default: true }
    KeepAway:
      description: >-
        Adds `cost × (1 − e / distance)` to the price of a cell that is `e < distance` from the nearest
        wall or hole, centre to centre.
      type: object
      required: [distance, cost]
      properties:
        distance: { $ref: '#/components/schemas/Distance', maximum: 40000 }
        cost: { $ref: '#/components/schemas/Cost', maximum: 1000000000 }
      additionalProperties: false
    Distance: { type: number, format: double, minimum: 0 }
    Entry:
      description: The start. A marker must match exactly one cell. A wall or a hole here is `entry_blocked`.
      oneOf: [$ref: '#/components/schemas/Cell', $ref: '#/components/schemas/Marker']
    Exits:
      description: |
        `border` is every open border cell other than the entry, and a path stops at the first of them
        that it meets. `doors` gives one path to each door but the entry's, which ends at its cheapest
        cell. A door is an unbroken run of open border cells, or with thin walls an open outer side.

        Exits given as cells or a marker stop nothing, so the path to one may lead over another. Repeats
        count once, the entry itself is reached in 0 steps, and an empty list has no paths.

        Left out, it is the cells marked `E` or `G`, if the source is a `file` or `entry` is left out too;
        in a picture, the one red blob. Failing that it is `doors` for pictures, for thin walls and
        without `entry`, and otherwise `border`. Where the marks or doors give no exit, the request is
        `invalid_request`.
      oneOf:
        - { type: string, enum: [border, doors] }
        - $ref: '#/components/schemas/Cells'
        - $ref: '#/components/schemas/Marker'
    Blocked:
      $ref: '#/components/schemas/Cells'
      description: Extra walls, such as shut doors or other units. The entry is never one of them.
    Within:
      $ref: '#/components/schemas/Distance'
      description: >-
        A path to a listed exit ends on the cheapest cell at most this far from it, in a straight line
        (in steps on hexes), walls between or not. The exit may be a wall or blocked. 1 is beside it,
        and 1.5 adds the diagonals.
    Draw:
      description: Answer with a picture or with text, in place of JSON. Not with `keep`, and `format` then has no effect.
      type: string
      enum: [png, text]
    Directions:
      description: >-
        The order in which an ordered search tries a cell's neighbours, in the letters of `moves`:
        `UDLR`, `UDLRQEZC` or the six of `hex`, rearranged. After four letters, the diagonals come
        as `QEZC`. Unless given, the order is that of `UDLRQEZC`.
      type: string
      pattern: '^([UDLR]{4}|[UDLRQEZC]{6}|[UDLRQEZC]{8})$'
    MaxPaths:
      description: The server's `max_paths` is the highest allowed, and is the default if it is below 100.
      type: integer
      minimum: 1
      default: 100
    PathFormat:
      description: The field in which each path gives its route
      type: string
      enum: [cells, moves, waypoints, none]
      default: cells
    PathSearch:
      description: |
        `shortest` finds an optimal path to each exit and sorts them by cost, then by the exit's row
        and column; with `max_paths: 1` that is the nearest exit. The others are the ordered
        searches. They begin with the entry marked, never enter a marked cell, and list paths as they
        visit the exits.

        | Search | Marks a cell | Visits it |
        |---|---|---|
        | `bfs` | on joining the queue | on leaving the queue |
        | `dfs`, as by recursion | on arrival, for good | on arrival |
        | `dfs_stack` | on the push, last direction first | on the pop |
      type: string
      enum: [shortest, bfs, dfs, dfs_stack]
      default: shortest
    TurnCost:
      description: A charge for every change of direction, included in `cost` and in what is minimised. Only with `shortest`.
      type: number
      format: double
      minimum: 0
      maximum: 1000000000
      default: 0
    PathOrder:
      description: '`dfs` lists paths as plain backtracking meets them; `shortest` lists the cheapest ones by rising cost.'
      type: string
      enum: [dfs, shortest]
      default: dfs
    FloodSearch:
      description: The order of `cells`. `scan` is row by row; the other two visit cells as they do for paths.
      type: string
      enum: [scan, bfs, dfs]
      default: scan
    FloodFormat:
      description: The field in which the reply gives the region's cells
      type: string
      enum: [cells, runs, mask, none]
      default: cells
    Tolerance:
      description: >-
        Also spread over numbers that differ from the entry's by this much or less. For colours it holds
        for each channel. Above 0, it needs a number or a colour at the entry and cannot stand with `open` or `walls`.
      type: number
      format: double
      minimum: 0
      default: 0
    RegionFormat:
      description: The field in which each region gives its cells
      type: string
      enum: [cells, runs, none]
      default: cells
    MinSize: { description: Regions with fewer cells do not count., type: integer, format: int64, minimum: 0, default: 1 }
    MaxRegions: { description: The most regions to list, type: integer, format: int64, minimum: 0, default: 1000 }
    DistancesFormat:
      description: '`matrix` and `packed` give the field `distances`, and `list` the field `list`.'
      type: string
      enum: [matrix, packed, list, none]
      default: matrix
    GridFormat:
      description: What `grid` holds in the reply. `walls` is a bit a cell, 1 for a wall, a hole or the paper around a maze.
      type: string
      enum: [grid, walls, none]
      default: grid
    Labels:
      description: Adds `labels`, as rows or packed.
      oneOf: [type: boolean, { type: string, const: packed }]
      default: false

    # Groups of request fields

    GridSource:
      description: Exactly one of `grid`, `file` and `grid_id` is needed.
      type: object
      properties:
        grid: { $ref: '#/components/schemas/Grid' }
        file:
          description: >-
            A file as it was saved: its text in UTF-8, or a base64 `data:` URL. Its form is worked out
            from its content. For the limits it counts as the grid.
          type: string
        form: { $ref: '#/components/schemas/Form', description: Settles how `file` is read. }
        layer: { description: 'The tile layer to read from a Tiled map that has several, as `Name` or `Group/Name`', type: string }
        grid_id:
          $ref: '#/components/schemas/GridId'
          description: >-
            A kept grid. Results are as for the posted grid, except that a tie between routes may
            fall differently. On `unknown_grid`, repeat the request with `grid` and `keep`.
        keep:
          $ref: '#/components/schemas/Flag'
          description: >-
            Hold the grid in this server's memory and return its `grid_id`. When room is short, the
            grids unused for longest are dropped.
    Drawing:
      type: object
      properties: { draw: { $ref: '#/components/schemas/Draw' } }
    CommonFields:
      type: object
      properties:
        axes: { $ref: '#/components/schemas/Axes' }
        set: { $ref: '#/components/schemas/Edits' }
        sides: { $ref: '#/components/schemas/Sides' }
        neighbors: { $ref: '#/components/schemas/Neighbors' }
        corners: { $ref: '#/components/schemas/Corners' }
        hex: { $ref: '#/components/schemas/Hex' }
        wrap: { $ref: '#/components/schemas/Wrap' }
        links: { type: array, maxItems: 10000, items: { $ref: '#/components/schemas/Link' } }
        time_limit_ms:
          description: >-
            Counts from the end of the upload, or for one query of a batch from its start. The
            server's own limit is the default, and a higher number is lowered to it.
          type: integer
          format: int64
          minimum: 1
        open: { $ref: '#/components/schemas/ValueSet', description: The only values that are not walls }
        walls: { $ref: '#/components/schemas/ValueSet', description: The only values that are walls. Not with `open`. }
    Terrain:
      description: >-
        Without `open` or `walls`, the open values are `0`, `false`, `"."` and `" "`, and the walls
        are `1`, `true` and `"#"`. Any further value that neither `costs` nor a marker explains is
        then an `unknown_value`, as is text with both digits and spaces, like `"0 1 0"`. In a picture,
        dark is wall and light is floor. In a file, `█ ▓ ■ ⬛ 🧱` are walls too, and `⬜` is floor.
        A step costs the price of the cell that it enters, times its length.
      allOf:
        - $ref: '#/components/schemas/CommonFields'
        - type: object
          properties:
            costs:
              description: Prices, which are 0 or from 1e-6 to 1e9. An open cell without one costs 1.
              oneOf:
                - description: >-
                    Prices by value; `"true"` and `"false"` also name the booleans. A priced
                    value is open, and must not be in `walls`.
                  type: object
                  additionalProperties: { type: number, format: double, minimum: 0, maximum: 1000000000 }
                - description: >-
                    The grid's numbers are the prices. Those up to 0 are walls, and `open` or `walls`
                    may rule out more. But 0 is free floor if `open` names it, in a list or as a
                    range's `min`. A value that is no number needs a place in one of those two.
                  type: string
                  const: values
            one_way:
              description: By value, the directions in which such a cell may be left, besides by a link. These values are open.
              type: object
              additionalProperties: { type: string, pattern: '^[UDLRQEZC]*$' }
            diagonal_cost: { description: 'The length of a diagonal step, with 8 neighbours; √2 unless given', type: number, format: double, minimum: 1, maximum: 2 }
            radius:
              $ref: '#/components/schemas/Distance'
              maximum: 40000
              description: >-
                A round walker, which cannot stand where the centre of a wall, hole or blocked cell is this
                near to its cell's centre, or nearer. Not with `agent_size`.
            keep_away: { $ref: '#/components/schemas/KeepAway' }
            agent_size: { $ref: '#/components/schemas/AgentSize' }
    Walk:
      allOf:
        - $ref: '#/components/schemas/Terrain'
        - type: object
          properties:
            blocked: { $ref: '#/components/schemas/Blocked' }
            exits: { $ref: '#/components/schemas/Exits' }
            max_cost: { $ref: '#/components/schemas/Cost', description: 'Dearer paths are left out, and dearer cells are not reached.' }
    Journey:
      allOf:
        - $ref: '#/components/schemas/Walk'
        - type: object
          properties:
            entry:
              $ref: '#/components/schemas/Entry'
              description: >-
                Left out, it is the cell marked `S` (in a picture, the one green blob), or else the middle
                of the first door, row by row. Marks may be lower case. A value that `costs` or `walls` names is no mark.
            directions: { $ref: '#/components/schemas/Directions' }
            max_paths: { $ref: '#/components/schemas/MaxPaths' }
            format: { $ref: '#/components/schemas/PathFormat' }

    # Queries: what a route and its counterpart in a batch have in common

    PathsQuery:
      allOf:
        - $ref: '#/components/schemas/Journey'
        - type: object
          properties:
            search: { $ref: '#/components/schemas/PathSearch' }
            turn_cost: { $ref: '#/components/schemas/TurnCost' }
            within: { $ref: '#/components/schemas/Within' }
            trace: { $ref: '#/components/schemas/Flag', description: Adds `trace`. Only with an ordered search. }
            smooth: { $ref: '#/components/schemas/Flag', description: 'Adds `smoothed` to each path, with any search.' }
            closest:
              $ref: '#/components/schemas/Flag'
              description: >-
                With any search, each listed exit that cannot be reached gets a partial path, after
                the whole ones, so `unreachable` is empty. Border exits get none.
    AllPathsQuery:
      allOf:
        - $ref: '#/components/schemas/Journey'
        - type: object
          properties:
            order: { $ref: '#/components/schemas/PathOrder' }
            max_steps: { description: Leaves out longer paths. Only with `dfs`., type: integer, format: int64, minimum: 0 }
    FloodQuery:
      allOf:
        - $ref: '#/components/schemas/CommonFields'
        - type: object
          required: [entry]
          properties:
            entry: { $ref: '#/components/schemas/Entry' }
            blocked: { $ref: '#/components/schemas/Blocked' }
            tolerance: { $ref: '#/components/schemas/Tolerance' }
            search: { $ref: '#/components/schemas/FloodSearch' }
            directions: { $ref: '#/components/schemas/Directions' }
            trace: { $ref: '#/components/schemas/Flag', description: Adds `parents`. Only with `bfs` or `dfs`. }
            format: { $ref: '#/components/schemas/FloodFormat' }
    RegionsQuery:
      allOf:
        - $ref: '#/components/schemas/CommonFields'
        - type: object
          properties:
            values: { $ref: '#/components/schemas/ValueSet', description: The only values that form regions }
            ignore: { $ref: '#/components/schemas/ValueSet', description: 'Values that form none. Not with `values`, and neither goes with `open` or `walls`.' }
            blocked: { $ref: '#/components/schemas/Blocked' }
            min_size: { $ref: '#/components/schemas/MinSize' }
            min_line:
              description: >-
                Before grouping, discards each cell that is not in a horizontal or vertical line of
                this many equal values or more. Lines that cross or touch become one region.
              type: integer
              minimum: 1
            max_regions: { $ref: '#/components/schemas/MaxRegions' }
            labels: { $ref: '#/components/schemas/Labels' }
            format: { $ref: '#/components/schemas/RegionFormat' }
    DistancesQuery:
      allOf:
        - $ref: '#/components/schemas/Walk'
        - type: object
          properties:
            entry: { $ref: '#/components/schemas/Entry' }
            flow: { $ref: '#/components/schemas/Flag', description: Adds `flow`. Only with `exits`. }
            format: { $ref: '#/components/schemas/DistancesFormat' }
    BatchQuery:
      description: The fields of the route that `op` names, without those of the grid
      oneOf:
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: paths } } }
            - $ref: '#/components/schemas/PathsQuery'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: paths/all } } }
            - $ref: '#/components/schemas/AllPathsQuery'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: flood } } }
            - $ref: '#/components/schemas/FloodQuery'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: regions } } }
            - $ref: '#/components/schemas/RegionsQuery'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: distances } } }
            - $ref: '#/components/schemas/DistancesQuery'
          unevaluatedProperties: false

    # Request bodies

    PathsRequest:
      allOf: [$ref: '#/components/schemas/GridSource', $ref: '#/components/schemas/Drawing', $ref: '#/components/schemas/PathsQuery']
      unevaluatedProperties: false
    AllPathsRequest:
      allOf: [$ref: '#/components/schemas/GridSource', $ref: '#/components/schemas/Drawing', $ref: '#/components/schemas/AllPathsQuery']
      unevaluatedProperties: false
    FloodRequest:
      allOf: [$ref: '#/components/schemas/GridSource', $ref: '#/components/schemas/Drawing', $ref: '#/components/schemas/FloodQuery']
      unevaluatedProperties: false
    RegionsRequest:
      allOf: [$ref: '#/components/schemas/GridSource', $ref: '#/components/schemas/Drawing', $ref: '#/components/schemas/RegionsQuery']
      unevaluatedProperties: false
    DistancesRequest:
      allOf: [$ref: '#/components/schemas/GridSource', $ref: '#/components/schemas/Drawing', $ref: '#/components/schemas/DistancesQuery']
      unevaluatedProperties: false
    BatchRequest:
      allOf:
        - $ref: '#/components/schemas/GridSource'
        - $ref: '#/components/schemas/Walk'
        - type: object
          required: [queries]
          properties:
            within: { $ref: '#/components/schemas/Within' }
            queries: { type: array, items: { $ref: '#/components/schemas/BatchQuery' } }
      unevaluatedProperties: false
    GridRequest:
      allOf:
        - $ref: '#/components/schemas/GridSource'
        - $ref: '#/components/schemas/Drawing'
        - $ref: '#/components/schemas/Terrain'
        - type: object
          properties: { format: { $ref: '#/components/schemas/GridFormat' } }
      unevaluatedProperties: false
    Upload:
      description: >-
        Each part besides `file` is a field of the route's JSON request. It is read as JSON if it parses,
        and else as a string. Each name comes once.
      type: object
      required: [file]
      properties:
        file: { type: string, format: binary, contentMediaType: application/octet-stream }
        form: { $ref: '#/components/schemas/Form' }
      additionalProperties: true

    # Parts of replies

    Count: { type: integer, format: int64, minimum: 0 }
    Counts: { type: array, items: { $ref: '#/components/schemas/Count' } }
    Cost: { type: number, format: double, minimum: 0 }
    GridSize:
      type: object
      required: [rows, cols]
      properties: { rows: { $ref: '#/components/schemas/Side' }, cols: { $ref: '#/components/schemas/Side' } }
    Reading:
      type: object
      properties:
        grid_id: { $ref: '#/components/schemas/GridId', description: With `keep` }
        form: { $ref: '#/components/schemas/Form', description: 'How the file was read, be it sent or kept' }
        skipped: { description: 'Short phrases for the parts of `file` that were left out, if any were', type: array, items: { type: string } }
    ExitRule: { description: '`listed` when the exits are cells or marks', type: string, enum: [border, doors, listed] }
    Parents:
      description: For each cell in the order visited, the index of the one it was reached from; -1 for the entry
      type: array
      items: { type: integer, minimum: -1 }
    Path:
      type: object
      required: [exit, steps, cost]
      properties:
        exit: { $ref: '#/components/schemas/Cell' }
        steps: { $ref: '#/components/schemas/Count' }
        cost: { $ref: '#/components/schemas/Cost' }
        cells: { $ref: '#/components/schemas/Cells', description: 'Every cell, with both ends' }
        waypoints: { $ref: '#/components/schemas/Cells', description: 'Both ends, the cells where the path turns, and both ends of each link and seam' }
        moves:
          description: >-
            A letter a step: `U`, `D`, `L`, `R`, and the keys around S on a keyboard for the
            diagonals, `Q` up-left, `E` up-right, `Z` down-left and `C` down-right. `@` is a link.
          type: string
          pattern: '^[UDLRQEZC@]*$'
        smoothed:
          $ref: '#/components/schemas/Cells'
          description: >-
            Points to walk between in straight lines. Each line is either a piece of the path or a
            shortcut that obeys `corners` and `agent_size` and crosses no cell dearer than the
            cheapest one that it skips. Both ends of each link and seam are among the points.
        partial: { description: 'The path stops at `end`, short of its exit.', type: boolean, enum: [true] }
        end:
          $ref: '#/components/schemas/Cell'
          description: >-
            Where the path stops, with `within` or when `partial`. A partial one ends on the cell in reach
            that is nearest to the exit as the crow flies; on a tie, the cheaper.
      additionalProperties: false
    Trace:
      description: >-
        The search's visits. They stop at the last path's exit if the reply is truncated or all
        listed exits were found, and otherwise take in every cell in reach.
      type: object
      required: [cells, parents]
      properties: { cells: { $ref: '#/components/schemas/Cells' }, parents: { $ref: '#/components/schemas/Parents' } }
      additionalProperties: false
    Unreachable:
      type: object
      required: [exit, reason]
      properties:
        exit: { $ref: '#/components/schemas/Cell' }
        reason:
          description: The exit is itself a wall; no path leads to it; or, with `max_cost`, none does for that much.
          type: string
          enum: [wall, cut_off, too_far]
      additionalProperties: false
    Area:
      type: object
      required: [value, size, bounds]
      properties:
        value: { $ref: '#/components/schemas/Value', description: 'The value of the region''s first cell; in a flood, the entry''s' }
        size: { $ref: '#/components/schemas/Count' }
        bounds:
          description: The top left and bottom right cells of the smallest box around it
          type: array
          items: { $ref: '#/components/schemas/Cell' }
          minItems: 2
          maxItems: 2
        cells: { $ref: '#/components/schemas/Cells' }
        runs:
          description: Its unbroken horizontal stretches, row by row, each `[row, col, length]` from its left end
          type: array
          items: { type: array, items: { $ref: '#/components/schemas/Count' }, minItems: 3, maxItems: 3 }
    Packed:
      description: Numbers packed as in a `grid`, and fit to send as one
      type: object
      required: [width, height, bits, data]
      properties:
        width: { $ref: '#/components/schemas/Side' }
        height: { $ref: '#/components/schemas/Side' }
        bits: { type: integer, enum: [1, 8, 16, 32] }
        float: { type: boolean, enum: [true] }
        data: { type: string, contentEncoding: base64 }
      additionalProperties: false
    Line:
      type: object
      required: [first, direction, length]
      properties:
        first: { $ref: '#/components/schemas/Cell' }
        direction: { description: Rightwards or downwards from `first`, type: string, enum: [R, D] }
        length: { $ref: '#/components/schemas/Count' }
      additionalProperties: false
    Region:
      allOf:
        - $ref: '#/components/schemas/Area'
        - type: object
          required: [first]
          properties:
            first: { $ref: '#/components/schemas/Cell', description: The leftmost cell of its top row }
            lines:
              description: With `min_line`, sorted by `first` and then `R` before `D`
              type: array
              items: { $ref: '#/components/schemas/Line' }
      unevaluatedProperties: false

    # Results: what a route's reply and its counterpart in a batch have in common

    AllPathsResult:
      allOf:
        - $ref: '#/components/schemas/GridSize'
        - type: object
          required: [exit_rule, paths, truncated]
          properties:
            entry: { $ref: '#/components/schemas/Cell', description: 'The entry that was found, if the request had none' }
            exit_rule: { $ref: '#/components/schemas/ExitRule' }
            paths: { type: array, items: { $ref: '#/components/schemas/Path' } }
            truncated: { description: 'There are more paths, or a limit ended the search for them.', type: boolean }
            truncated_by:
              description: >-
                Present when `truncated`. `max_paths` means that another path does exist. The other
                two come only from `paths/all`.
              type: string
              enum: [max_paths, time_limit, max_response]
            unreachable:
              description: >-
                The listed exits that have no path, row by row. Absent with `border` and `doors`, with
                `max_steps` and when `truncated`.
              type: array
              items: { $ref: '#/components/schemas/Unreachable' }
    PathsResult:
      allOf:
        - $ref: '#/components/schemas/AllPathsResult'
        - { type: object, properties: { trace: { $ref: '#/components/schemas/Trace' } } }
    FloodResult:
      allOf:
        - $ref: '#/components/schemas/GridSize'
        - $ref: '#/components/schemas/Area'
        - type: object
          properties:
            mask: { $ref: '#/components/schemas/Packed', description: 'A bit a cell, which is 1 in the region' }
            waves: { $ref: '#/components/schemas/Counts', description: 'With `bfs`, how many cells lie 0, 1, 2… steps from the entry' }
            parents: { $ref: '#/components/schemas/Parents' }
    RegionsResult:
      allOf:
        - $ref: '#/components/schemas/GridSize'
        - type: object
          required: [count, truncated, regions]
          properties:
            count: { $ref: '#/components/schemas/Count', description: 'All regions, listed or not' }
            truncated: { description: '`count` is above `max_regions`.', type: boolean }
            regions: { description: Row by row of their `first` cells, type: array, items: { $ref: '#/components/schemas/Region' } }
            labels:
              description: Each cell's region, numbered from 1 and beyond `max_regions` too; 0 where there is none
              oneOf: [{ type: array, items: { $ref: '#/components/schemas/Counts' } }, $ref: '#/components/schemas/Packed']
    DistancesResult:
      allOf:
        - $ref: '#/components/schemas/GridSize'
        - type: object
          required: [reached, farthest]
          properties:
            reached: { $ref: '#/components/schemas/Count', description: How many cells have a cost }
            farthest:
              description: The dearest cell reached, the first by rows on a tie; `null` if none was reached
              type: [object, 'null']
              required: [cell, cost]
              properties: { cell: { $ref: '#/components/schemas/Cell' }, cost: { $ref: '#/components/schemas/Cost' } }
              additionalProperties: false
            distances:
              description: Each cell's cost, or `null` if it was not reached. Packed, they are 32-bit floats, and NaN.
              oneOf:
                - { type: array, items: { type: array, items: { type: [number, 'null'], format: double, minimum: 0 } } }
                - $ref: '#/components/schemas/Packed'
            list:
              description: '`[row, col, cost]` for each cell reached, row by row'
              type: array
              items: { type: array, items: { $ref: '#/components/schemas/Cost' }, minItems: 3, maxItems: 3 }
            flow:
              description: A text for each row, with each cell's next move as in `moves`; `*` is an exit, `.` a cell not reached
              type: array
              items: { type: string, pattern: '^[UDLRQEZC@*.]+$' }
    BatchResult:
      oneOf:
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: paths } } }
            - $ref: '#/components/schemas/PathsResult'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: paths/all } } }
            - $ref: '#/components/schemas/AllPathsResult'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: flood } } }
            - $ref: '#/components/schemas/FloodResult'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: regions } } }
            - $ref: '#/components/schemas/RegionsResult'
          unevaluatedProperties: false
        - allOf:
            - { type: object, required: [op], properties: { op: { type: string, const: distances } } }
            - $ref: '#/components/schemas/DistancesResult'
          unevaluatedProperties: false
        - type: object
          required: [op, error]
          properties:
            op:
              description: '`null` when the query names no known `op`'
              type: [string, 'null']
              enum: [paths, paths/all, flood, regions, distances, null]
            error: { $ref: '#/components/schemas/Problem' }
          additionalProperties: false

    # Reply bodies

    PathsReply:
      allOf: [$ref: '#/components/schemas/Reading', $ref: '#/components/schemas/PathsResult']
      unevaluatedProperties: false
    AllPathsReply:
      allOf: [$ref: '#/components/schemas/Reading', $ref: '#/components/schemas/AllPathsResult']
      unevaluatedProperties: false
    FloodReply:
      allOf: [$ref: '#/components/schemas/Reading', $ref: '#/components/schemas/FloodResult']
      unevaluatedProperties: false
    RegionsReply:
      allOf: [$ref: '#/components/schemas/Reading', $ref: '#/components/schemas/RegionsResult']
      unevaluatedProperties: false
    DistancesReply:
      allOf: [$ref: '#/components/schemas/Reading', $ref: '#/components/schemas/DistancesResult']
      unevaluatedProperties: false
    BatchReply:
      allOf:
        - $ref: '#/components/schemas/Reading'
        - $ref: '#/components/schemas/GridSize'
        - type: object
          required: [results]
          properties:
            results: { description: In the order of `queries`, type: array, items: { $ref: '#/components/schemas/BatchResult' } }
      unevaluatedProperties: false
    GridReply:
      allOf:
        - $ref: '#/components/schemas/Reading'
        - $ref: '#/components/schemas/GridSize'
        - type: object
          required: [values]
          properties:
            values:
              description: The commonest 256, commonest first
              type: array
              items:
                type: object
                required: [value, count]
                properties: { value: { oneOf: [$ref: '#/components/schemas/Value', type: 'null'] }, count: { $ref: '#/components/schemas/Count' } }
                additionalProperties: false
            entry: { $ref: '#/components/schemas/Cell', description: 'The one that a path request would find, if any' }
            exit_rule: { $ref: '#/components/schemas/ExitRule' }
            exits: { $ref: '#/components/schemas/Cells', description: 'Its exits: the marked cells, or the middle of each other door' }
            grid: { $ref: '#/components/schemas/Grid', description: Fit to post back with the fields below. Thin walls are masks. }
            walls: { description: Where the file's form says which values are walls, type: array, items: { $ref: '#/components/schemas/Value' } }
            sides: { $ref: '#/components/schemas/Sides' }
            hex: { $ref: '#/components/schemas/Hex' }
      unevaluatedProperties: false
    DrawnPicture:
      description: 'With `"draw": "png"`. A picture that was sent is drawn on, at its own size; other grids are scaled to be read.'
      type: string
      format: binary
      contentMediaType: image/png
    DrawnText:
      description: 'With `"draw": "text"`. UTF-8 in the style of the file, with `*` on the path.'
      type: string
    Health:
      type: object
      required: [status]
      properties: { status: { type: string, const: ok } }
      additionalProperties: false
    Limits:
      description: All but `max_side` are settings, so that `max_cells` is `--max-cells` or `MAZED_MAX_CELLS`.
      type: object
      required:
        [max_side, max_cells, max_body, max_paths, max_queries, max_response, time_limit_ms, max_memory, max_kept,
         workers, max_queue, max_connections, idle_ms, min_rate, slow_ms, drain_ms, grace_ms]
      properties:
        max_side: { type: integer, format: int64, description: Rows or columns of a grid }
        max_cells: { type: integer, format: int64, description: Cells of a grid }
        max_body: { type: integer, format: int64, description: 'Bytes of a request, before and after gunzip' }
        max_paths: { type: integer, format: int64, description: The highest `max_paths` of a query }
        max_queries: { type: integer, format: int64, description: Queries of a batch }
        max_response: { type: integer, format: int64, description: Bytes of a reply }
        time_limit_ms: { type: integer, format: int64, description: From the end of the upload to the answer }
        max_memory: { type: integer, format: int64, description: Bytes for all requests and kept grids }
        max_kept: { type: integer, format: int64, description: Bytes for kept grids and their indexes }
        workers: { type: integer, format: int64, description: Threads that solve }
        max_queue: { type: integer, format: int64, description: Requests that wait for a worker }
        max_connections: { type: integer, format: int64, description: Open connections }
        idle_ms: { type: integer, format: int64, description: Until an idle connection is closed }
        min_rate: { type: integer, format: int64, description: Bytes a second at which a client must send and read }
        slow_ms: { type: integer, format: int64, description: How far it may lag behind that rate before it is cut off }
        drain_ms: { type: integer, format: int64, description: How long the server goes on listening after SIGTERM }
        grace_ms: { type: integer, format: int64, description: How long it then waits for unfinished requests }
      additionalProperties: false
    RequestId: { type: string, pattern: '^[A-Za-z0-9_.:=+/-]{1,128}$' }
    Problem:
      description: An error in the form of RFC 9457. Programs should go by `code`; the wording may change.
      type: object
      required: [status, code, title, detail]
      properties:
        status: { type: integer, minimum: 400, maximum: 599 }
        code: { $ref: '#/components/schemas/ProblemCode' }
        title: { type: string }
        detail: { description: What went wrong and what to do about it, type: string }
        pointer: { description: 'A JSON Pointer to the part of the request at fault, if there is one', type: string }
      additionalProperties: false
    ProblemCode:
      description: |
        | Status | Code | Cause |
        |---|---|---|
        | 400 | `invalid_json` | Broken JSON, a repeated key, or text after the object. `detail` has the byte offset. |
        | 400 | `invalid_encoding` | A gzip body is damaged or cut short. |
        | 400 | `invalid_http` | Headers contradict each other, `Transfer-Encoding` is not `chunked`, or a form is broken. |
        | 401 | `unauthorized` | The API key is missing or wrong. |
        | 403 | `origin_not_allowed` | The page's origin is not one that the server accepts. |
        | 404 | `not_found` | There is no such route. |
        | 404 | `unknown_grid` | The grid was never kept on this replica, or has been dropped. |
        | 405 | `method_not_allowed` | The route takes other methods, listed in `Allow`. |
        | 413 | `grid_too_large` | Past `max_cells` or `max_side`, or too big ever to fit in `max_memory` or `max_kept`. |
        | 413 | `body_too_large` | Past `max_body`, or, outside the grid, past 2 MiB or 16 levels of nesting. |
        | 415 | `unsupported_encoding` | A `Content-Encoding` other than gzip. |
        | 422 | `invalid_request` | A field is missing, unknown, of the wrong form, or at odds with another; or no entry or exit was found. |
        | 422 | `invalid_grid` | The grid is empty, uneven, wrongly packed, or has a cell that is no value; or the file is damaged, unclear or no grid. |
        | 422 | `unknown_value` | Nothing says whether a value is open or a wall, or `grid` holds what belongs in `file`. |
        | 422 | `out_of_bounds` | A cell lies outside the grid. |
        | 422 | `entry_blocked` | The entry is a wall or a hole, or the agent does not fit there. |
        | 422 | `too_many_paths` | `max_paths` is above the server's. |
        | 422 | `too_many_queries` | Past `max_queries`. |
        | 422 | `response_too_large` | Past `max_response`. `detail` suggests a smaller `format`. |
        | 422 | `time_limit` | The work took longer than `time_limit_ms`. |
        | 503 | `busy` | The queue or the memory is full, the time ran out in the queue, or the server is stopping. |
      type: string
      enum:
        [invalid_json, invalid_encoding, invalid_http, unauthorized, origin_not_allowed, not_found, unknown_grid,
         method_not_allowed, grid_too_large, body_too_large, unsupported_encoding, invalid_request, invalid_grid,
         unknown_value, out_of_bounds, entry_blocked, too_many_paths, too_many_queries, response_too_large,
         time_limit, busy]
