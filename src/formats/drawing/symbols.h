/* What is drawn over the cells: paths, ends, links, seams, arrows and crosses. */
#ifndef MAZED_FORMATS_DRAWING_SYMBOLS_H
#define MAZED_FORMATS_DRAWING_SYMBOLS_H

#include "formats/drawing/layout.h"

/* In the order of painting. */
stroke_list trace_symbols(const drawing_job *job, const layout *plan, palette *inks);

#endif
