/* All that the fields say of a terrain. */
#ifndef MAZED_API_FIELDS_RULES_H
#define MAZED_API_FIELDS_RULES_H

#include "api/call.h"

/* With its tables in the call's scratch memory. */
mazed_rules read_rules(call *asked);

/* The walker's size and steps alone. In a batch, each query may yet put it on another board. */
mazed_rules read_walker(const call *asked);

/* NULL when absent. Which letters are moves depends on the board, so they are not checked. */
const cJSON *read_one_way_table(const query *fields);

/* Neither is ever 0. The first is quick; the second is equal for more ways of saying the same. */
uint64_t hash_rule_fields(const call *asked);
uint64_t hash_rules(const call *asked, const mazed_rules *rules);

/* Throws a solver's failure, explaining a blocked entry. */
void check_solved(call *asked, mazed_status status, mazed_cell entry);

#endif
