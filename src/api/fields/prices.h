#ifndef MAZED_API_FIELDS_PRICES_H
#define MAZED_API_FIELDS_PRICES_H

#include "api/call.h"

/* What `open`, `walls`, `costs` and the two markers make of each code: a price, or 0 for a wall. */
const double *read_prices(call *asked, const uint32_t markers[2]);

#endif
