#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <stddef.h>

/* A whole file with a zero after it, to be freed; aborts when it cannot be read. */
char *read_file(const char *path, size_t *length);

/* printf into memory that is to be freed. */
__attribute__((format(printf, 1, 2))) char *format_text(const char *format, ...);

#endif
