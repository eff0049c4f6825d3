/* Fields that hold [values]: a list of values or ranges, or one range. */
#ifndef MAZED_API_FIELDS_VALUE_SETS_H
#define MAZED_API_FIELDS_VALUE_SETS_H

#include "api/call.h"

/* By code: whether the field names it, or, if `complement`, does not. Holes are never members. */
bool *read_value_set(call *asked, field which, bool complement);

/* The same over another table of values. */
bool *read_value_set_over(call *asked, field which, bool complement, const value_table *values);

#endif
