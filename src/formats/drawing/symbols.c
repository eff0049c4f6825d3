#include "formats/drawing/symbols.h"

#include <math.h>

enum {
    PATH = 0xF0286E,
    HALO = 0xFF9DBE,
    ENTRY = 0x0FA958,
    EXIT = 0xD81E1E,
    BLOCKED = 0xE8730C,
    SEAM = 0x14B8C4,
    /* When a picture is fitted to a screen, these parts of its side can just be seen. */
    SIDES_PER_LINE = 500,
    SIDES_PER_END = 70,
    /* A path longer than this many sides shows by its mass. */
    SIDES_PER_LONG_PATH = 12,
};

static const uint32_t other_paths[] = {0x2F7DF6, 0xF59E0B, 0x14A88B, 0x9B5DE5};
static const uint32_t link_colours[] = {0x7C3AED, 0x0891B2, 0xCA8A04, 0x2563EB, 0x65A30D, 0xC026D3};

typedef struct {
    const drawing_job *job;
    const layout *plan;
    const scene *subject;
    palette *inks;
    stroke_list strokes;
    float side;      /* the picture's longer one */
    float path, end; /* the radii of the best path and of the marks at its ends */
} tracer;

/* Where cells are tiny a symbol covers many, and the walls must show through it. */
static pen pen_of(const tracer *at, uint32_t colour, float radius) {
    return (pen){fmaxf(radius, 0.5F), palette_ink(at->inks, colour), at->plan->cell < ROOMY_CELL};
}

static point moved(point from, point step, float times) {
    return (point){from.x + step.x * times, from.y + step.y * times};
}

/* A pen one pixel wide must run along the middles of pixels. */
static point snapped(point place, pen tip) {
    return tip.radius < 1 ? (point){floorf(place.x) + 0.5F, floorf(place.y) + 0.5F} : place;
}

static void add_line(tracer *at, point from, point to, pen tip) {
    MZ_PUSH(at->job->arena, at->strokes, (stroke){snapped(from, tip), snapped(to, tip), tip});
}

static void add_disc(tracer *at, mazed_cell cell, uint32_t colour, float radius) {
    const point middle = layout_middle(at->plan, cell);
    mz_spend(at->job->workspace, 8);
    add_line(at, middle, middle, pen_of(at, colour, radius));
}

static float over_seam(float distance, bool wraps, int period) {
    return wraps && 2 * fabsf(distance) > (float)period
               ? distance - copysignf((float)period, distance)
               : distance;
}

/* Straight stretches are one stroke. A seam is a stub at each edge, and a link is a gap. */
static void add_path(tracer *at, mazed_cells path, pen tip) {
    const layout *plan = at->plan;
    const mazed_grid *grid = scene_grid(at->subject);
    const float longest_step = 1.5F * (float)plan->cell;
    point start = layout_middle(plan, path.items[0]), here = start, heading = {0, 0};
    mz_spend(at->job->workspace, 2 * path.count);
    for (size_t i = 1; i < path.count; i++) {
        const point next = layout_middle(plan, path.items[i]);
        const point direct = {next.x - here.x, next.y - here.y};
        const point step = {
            over_seam(direct.x, at->subject->board.wrap_x, grid->cols * plan->pitch_x),
            over_seam(direct.y, at->subject->board.wrap_y, grid->rows * plan->pitch_y)};
        const bool is_link = step.x * step.x + step.y * step.y > longest_step * longest_step;
        const bool is_seam = !is_link && (step.x != direct.x || step.y != direct.y);
        if (is_link || is_seam || direct.x != heading.x || direct.y != heading.y) {
            add_line(at, start, here, tip);
            start = is_link || is_seam ? next : here;
        }
        if (is_seam) {
            add_line(at, here, moved(here, step, 0.7F), tip);
            add_line(at, next, moved(next, step, -0.7F), tip);
        }
        heading = direct;
        here = next;
    }
    add_line(at, start, here, tip);
}

/* A ring, which tells it from the entry without colour. */
static void add_exit(tracer *at, mazed_cell cell, float radius) {
    add_disc(at, cell, EXIT, radius);
    if (at->plan->cell >= ROOMY_CELL)
        add_disc(at, cell, WHITE, 0.42F * radius);
}

static void add_ends(tracer *at, float radius) {
    const scene *subject = at->subject;
    for (size_t i = 0; i < subject->exits.count; i++)
        add_exit(at, subject->exits.items[i], radius);
    for (size_t i = 0; subject->exits.count == 0 && i < subject->paths.count; i++)
        add_exit(at, subject->paths.items[i].items[subject->paths.items[i].count - 1], radius);
    for (size_t i = 0; i < subject->entries.count; i++)
        add_disc(at, subject->entries.items[i], ENTRY, radius);
    if (subject->entries.count == 0 && subject->paths.count)
        add_disc(at, subject->paths.items[0].items[0], ENTRY, radius);
}

/* What is too fine to be seen from afar lies on a wider ground, which hides none of it. */
static void add_paths_and_ends(tracer *at) {
    const mazed_cells *paths = at->subject->paths.items;
    const size_t count = at->subject->paths.count;
    const float visible = at->side / SIDES_PER_LINE / 2;
    if (count && 2 * at->path < visible &&
        (float)paths[0].count * (float)at->plan->cell < SIDES_PER_LONG_PATH * at->side)
        add_path(at, paths[0], pen_of(at, HALO, 1.5F * visible));
    if (at->end < at->side / SIDES_PER_END / 2 && at->plan->cell < ROOMY_CELL)
        add_ends(at, at->side / SIDES_PER_END / 2);
    for (size_t i = count; i-- > 1;)
        add_path(at, paths[i],
                 pen_of(at, other_paths[(i - 1) % MZ_COUNT(other_paths)], 0.6F * at->path));
    if (count)
        add_path(at, paths[0], pen_of(at, PATH, at->path));
    add_ends(at, at->end);
}

/* The two ends of a link are rings of one colour. */
static void add_links(tracer *at) {
    const mazed_links links = at->subject->board.links;
    const float radius = fmaxf(0.44F * (float)at->plan->cell, at->side / SIDES_PER_END / 3);
    for (size_t i = 0; i < 2 * links.count; i++) {
        const mazed_cell cell = i % 2 ? links.items[i / 2].to : links.items[i / 2].from;
        add_disc(at, cell, link_colours[i / 2 % MZ_COUNT(link_colours)], radius);
        if (radius > 3)
            add_disc(at, cell, WHITE, 0.62F * radius);
    }
}

/* Dashes along both of the edges that meet. `along` and `across` are of unit length. */
static void add_seam(tracer *at, point along, point across) {
    const layout *plan = at->plan;
    const pen tip = pen_of(at, SEAM, fmaxf((float)plan->cell / 28, at->side / SIDES_PER_LINE / 2));
    const float length = along.x * (float)plan->width + along.y * (float)plan->height;
    const float breadth = across.x * (float)plan->width + across.y * (float)plan->height;
    const float dash = 6 * tip.radius;
    for (int i = 0; (float)i * 2 * dash < length; i++) {
        const point near =
            moved(moved((point){0, 0}, along, (float)i * 2 * dash), across, tip.radius);
        const point far = moved(near, across, breadth - 2 * tip.radius);
        add_line(at, near, moved(near, along, dash), tip);
        add_line(at, far, moved(far, along, dash), tip);
    }
}

static void add_cross(tracer *at, mazed_cell cell) {
    const point middle = layout_middle(at->plan, cell);
    const float arm = 0.26F * (float)(at->plan->cell - 1);
    const pen tip = pen_of(at, BLOCKED, 0.3F * arm);
    mz_spend(at->job->workspace, 8);
    for (int slope = -1; slope <= 1; slope += 2) {
        const point step = {1, (float)slope};
        add_line(at, moved(middle, step, -arm), moved(middle, step, arm), tip);
    }
}

/* Arrows in opposite directions share their shaft. */
static void add_arrow(tracer *at, mazed_cell cell, int direction, uint32_t colour) {
    const point step = layout_step(at->plan, direction), middle = layout_middle(at->plan, cell);
    const float per_length = (float)at->plan->cell / hypotf(step.x, step.y);
    const point forward = {step.x * per_length, step.y * per_length};
    const point head = moved(middle, forward, 0.26F), aside = {-forward.y, forward.x};
    const pen tip = pen_of(at, colour, fmaxf(0.028F * (float)at->plan->cell, 0.6F));
    add_line(at, head, moved(middle, forward, -0.26F), tip);
    add_line(at, head, moved(moved(head, forward, -0.17F), aside, 0.14F), tip);
    add_line(at, head, moved(moved(head, forward, -0.17F), aside, -0.14F), tip);
}

static void add_arrows(tracer *at) {
    const scene *subject = at->subject;
    const mazed_grid *grid = scene_grid(subject);
    const patch_table patches = scene_patch_table(subject, at->job->arena);
    for (uint32_t index = 0; index < mazed_grid_size(grid); index++) {
        const mazed_cell cell = mz_cell_in(mz_whole(grid), index);
        const int flow = subject->distances ? flow_at(&patches, cell.row, cell.col) : -1;
        const int ways =
            subject->ways_out ? subject->ways_out[mazed_grid_code(grid, index)] : MAZED_ANY_WAY;
        if (flow >= 0) {
            const double cost =
                patch_at(&patches, cell.row, cell.col)->costs[place_in_patch(cell.row, cell.col)];
            const bool on_dark = cost > 0.55 * subject->distances->farthest_cost;
            add_arrow(at, cell, flow, on_dark ? WHITE : DARK);
        }
        for (int way = 0; flow < 0 && ways != MAZED_ANY_WAY && way < 8; way++)
            if (ways >> way & 1)
                add_arrow(at, cell, way, DARK);
    }
}

/* A path takes a third of a cell, or of a corridor where cells are small; more if that is faint. */
static void choose_sizes(tracer *at) {
    const layout *plan = at->plan;
    const bool in_cells = plan->cell >= ROOMY_CELL || plan->line;
    const float room = (float)(in_cells ? plan->cell - plan->line
                                        : plan->cell * scene_corridor_width(at->subject));
    at->side = (float)MZ_MAX(plan->width, plan->height);
    const float visible = fmaxf(at->side / SIDES_PER_LINE, 1);
    at->path = fmaxf(0.15F * room, fminf(0.3F * room, visible));
    if (!in_cells)
        at->path = fminf(at->path, 2 * visible);
    at->end = plan->cell >= ROOMY_CELL ? 0.37F * room : fminf(2.4F * at->path, room / 2);
}

stroke_list trace_symbols(const drawing_job *job, const layout *plan, palette *inks) {
    const scene *subject = plan->subject;
    tracer at = {.job = job, .plan = plan, .subject = subject, .inks = inks};
    choose_sizes(&at);
    if (subject->board.wrap_x)
        add_seam(&at, (point){0, 1}, (point){1, 0});
    if (subject->board.wrap_y)
        add_seam(&at, (point){1, 0}, (point){0, 1});
    for (size_t i = 0; i < subject->blocked.count; i++)
        add_cross(&at, subject->blocked.items[i]);
    add_links(&at);
    if (plan->cell >= ROOMY_CELL)
        add_arrows(&at);
    add_paths_and_ends(&at);
    return at.strokes;
}
