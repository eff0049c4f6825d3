/* Fields that name values: one, a list of values or ranges, or one range. */
#ifndef MAZED_API_FIELDS_VALUE_SETS_H
#define MAZED_API_FIELDS_VALUE_SETS_H

#include "api/call.h"

/* One value, such as a cell may hold; false when the item is a list or an object. */
bool read_value(const call *asked, field which, const cJSON *item, value *out);

/* The value that a key of `costs` or `one_way` stands for. */
value read_key(const call *asked, const char *key);

/* By code: whether the field names it, or, if `complement`, does not. Holes are never members. */
bool *read_value_set(call *asked, field which, bool complement);

/* The same over another table of values. */
bool *read_value_set_over(call *asked, field which, bool complement, const value_table *values);

/* By code: all but holes. */
bool *all_values(call *asked);

/* By code: what `open` or `walls` leaves open. NULL when neither is given. */
bool *read_open_values(call *asked);

/* Whether the grid is a picture whose pixels are colours, not greys. */
bool is_in_colour(const decoded_grid *source);

bool is_grey_level(const value *subject);

/* Whether both are colours, and no channel differs by more than `tolerance`. */
bool colours_are_near(const value *one, const value *other, double tolerance);

#endif
