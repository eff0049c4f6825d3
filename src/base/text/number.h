/* Numbers as JSON writes them and as JavaScript prints them. */
#ifndef MAZED_BASE_TEXT_NUMBER_H
#define MAZED_BASE_TEXT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

#define LARGEST_EXACT 9007199254740992.0

enum { NUMBER_MAX_LENGTH = 800, NUMBER_TEXT_SIZE = 32 };

/*
 * Reads text that is one JSON number and nothing else. A whole number past 2^53 never comes out
 * as 2^53 itself, so comparing with LARGEST_EXACT tells.
 */
bool number_parse(const char *text, size_t length, double *number);

/* Returns the length. */
size_t number_print(double number, char text[NUMBER_TEXT_SIZE]);

#endif
