/* What a person sees in a picture of a maze: walls, paper and marks. */
#ifndef MAZED_FORMATS_PICTURE_SURVEY_H
#define MAZED_FORMATS_PICTURE_SURVEY_H

#include "base/workspace.h"
#include "formats/cells.h"

typedef struct {
    bool found;
    mazed_cell cell;   /* floor, and inside the outline */
    const char *doubt; /* or NULL: there are several, so the request must name the place */
} picture_mark;

typedef struct {
    const bool *floor;         /* by code */
    const mazed_span *outline; /* by row; NULL when there is no paper */
    mazed_cells notches;       /* paper inside the outline: for the board, with it */
    picture_mark entry, exit;  /* green and red */
    const char *doubt;         /* or NULL: why `floor` will not do, with the tones and the cure */
} picture_survey;

/* All that these return lies in `arena`. The workspace lends its deadline. */
picture_survey survey_picture(mazed_workspace *workspace, mz_arena *arena,
                              const decoded_grid *picture);

/* The outline under other rules than the survey's: `floor` is by code. Sets nothing else. */
picture_survey survey_outline(mazed_workspace *workspace, mz_arena *arena, const mazed_grid *grid,
                              const bool *floor);

#endif
