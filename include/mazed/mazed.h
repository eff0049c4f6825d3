#ifndef MAZED_H
#define MAZED_H

#include "mazed/distances.h"
#include "mazed/paths.h"
#include "mazed/regions.h"

#endif
