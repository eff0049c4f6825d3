#ifndef TESTS_UNIT_TWIN_CHAINS_H
#define TESTS_UNIT_TWIN_CHAINS_H

#include "support/suite.h"

void add_chains_of_edits(Suite *suite);

#endif
