/* What each value of a grid costs to step on. */
#ifndef MAZED_API_FIELDS_PRICES_H
#define MAZED_API_FIELDS_PRICES_H

#include "api/call.h"

#define PRICE_FIELDS (WITH(OPEN) | WITH(WALLS) | WITH(COSTS))

/* Sets `prices` and `terminals`, from those fields, `one_way`, the markers and the marks. */
void read_prices(call *asked, mazed_rules *rules);

/* A price, 0 for a wall, or below 0 for a value that the request must explain. */
double usual_price(file_form form, const value *held);

/* Whether a value is a wall unless told otherwise in a file of this form, but not in a `grid`. */
bool is_wall_in_form(file_form form, const value *held);

#endif
