#include "support/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rbe");
    struct stat status;
    char *bytes =
        file && fstat(fileno(file), &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;
    if (!bytes) {
        perror(path);
        abort();
    }
    const size_t size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    bytes[size] = '\0';
    if (length)
        *length = size;
    return bytes;
}

char *format_text(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}
