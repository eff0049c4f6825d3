#include "unit/twin/author.h"

bool flag(author *by, const char *name, int percent) {
    const bool set = random_chance(by->source, percent);
    if (set || random_chance(by->source, 10))
        fprintf(by->out, ",'%s':%s", name, set ? "true" : "false");
    return set;
}

/* The first name is the default. */
int choice(author *by, const char *name, const char *const *names, int count) {
    const int chosen = random_below(by->source, count);
    if (chosen > 0 || random_chance(by->source, 30))
        fprintf(by->out, ",'%s':'%s'", name, names[chosen]);
    return chosen;
}

int count(author *by, const char *name, int percent, int least, int most, int otherwise) {
    if (!random_chance(by->source, percent))
        return otherwise;
    return (int)number(by, name, random_between(by->source, least, most));
}

double number(author *by, const char *name, double chosen) {
    fprintf(by->out, ",'%s':%.17g", name, chosen);
    return chosen;
}

bool draws(author *by, int percent) {
    return random_chance(by->source, percent) && !by->asked->land->plain_board;
}

int any_cell_near(author *by, int center, int reach) {
    const world *land = by->asked->land;
    const int row = center / land->cols;
    const int col = center % land->cols;
    const int down =
        random_between(by->source, MZ_MAX(row - reach, 0), MZ_MIN(row + reach, land->rows - 1));
    const int across =
        random_between(by->source, MZ_MAX(col - reach, 0), MZ_MIN(col + reach, land->cols - 1));
    return down * land->cols + across;
}

void print_cell(FILE *out, const question *asked, int cell) {
    const int row = cell / asked->land->cols;
    const int col = cell % asked->land->cols;
    fprintf(out, "%d,%d", asked->xy ? col : row, asked->xy ? row : col);
}
