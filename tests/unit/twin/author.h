/* Makes up a question. Each choice is noted in it and printed as a field at once. */
#ifndef TESTS_UNIT_TWIN_AUTHOR_H
#define TESTS_UNIT_TWIN_AUTHOR_H

#include "unit/twin/question.h"

typedef struct {
    rng *source;
    question *asked;
    FILE *out, *shared;
    bool long_route;
    bool priced[MOST_KINDS]; /* named in `costs` */
    bool names_zero;         /* if 0 is open, `open` says so outright */
} author;

/* These leave the field out at times, and return what the service should then assume. */
bool flag(author *by, const char *name, int percent);
int choice(author *by, const char *name, const char *const *names, int count);
int count(author *by, const char *name, int percent, int least, int most, int otherwise);
double number(author *by, const char *name, double chosen);

/* Whether to use one of the features that a plain board goes without. */
bool draws(author *by, int percent);

/* Any cell at most `reach` from `center` each way. */
int any_cell_near(author *by, int center, int reach);
void print_cell(FILE *out, const question *asked, int cell);

/* Prints a list or a range of values, and makes each kind open or a wall by whether it is in it. */
void choose_values(author *by, const char *name, bool names_open);

/* The shape of the board, which every route takes. */
void choose_board(author *by);
void choose_corners(author *by);

/* The board, the walker and the prices. */
void choose_terrain(author *by);

#endif
