#include "base/text/number.h"

#include "base/basics.h"
#include "base/text/utf8.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 15, WORD_DIGITS = 19 }; /* that a double and 64 bits always hold */

/* Appends digits to a number, which may wrap; returns how many. */
static inline int read_digits(const char **at, const char *end, uint64_t *number) {
    const char *const start = *at;
    for (; *at < end && text_is_digit(**at); ++*at)
        *number = *number * 10 + (uint64_t)(**at - '0');
    return (int)(*at - start);
}

static inline bool skip(const char **at, const char *end, char wanted) {
    const bool found = *at < end && **at == wanted;
    *at += found;
    return found;
}

static double parse_exactly(const char *text, size_t length) {
    char copy[NUMBER_MAX_LENGTH + 1];
    *(char *)mempcpy(copy, text, length) = '\0';
    const double number = strtod(copy, NULL);
    if (fabs(number) == LARGEST_EXACT && fabsl(strtold(copy, NULL)) > LARGEST_EXACT)
        return number + copysign(2, number);
    return number;
}

/*
 * The number with these digits, of which `decimals` follow the point. Returns false if they are too
 * many, or in the rare case that it is too near the middle of two doubles to tell.
 */
static inline bool divide(uint64_t digits, int digit_count, int decimals, double *quotient) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}; /* all exact */
    if (digit_count > WORD_DIGITS || digit_count - decimals > EXACT_DIGITS ||
        (size_t)decimals >= MZ_COUNT(powers))
        return false;
    if (digit_count <= EXACT_DIGITS) {
        *quotient = (double)(int64_t)digits / powers[decimals];
        return true;
    }
    const long double near = (long double)digits / powers[decimals];
    *quotient = (double)(near * (1 + 2 * LDBL_EPSILON));
    return *quotient == (double)(near * (1 - 2 * LDBL_EPSILON));
}

bool number_parse(const char *text, size_t length, double *number) {
    const char *const end = text + length;
    const char *at = text;
    const bool negative = skip(&at, end, '-');
    uint64_t digits = 0;
    const int whole = read_digits(&at, end, &digits);
    if (whole == 0 || (whole > 1 && text[negative] == '0') || length > NUMBER_MAX_LENGTH)
        return false;
    int decimals = 0;
    if (skip(&at, end, '.') && (decimals = read_digits(&at, end, &digits)) == 0)
        return false;
    int shift = 0;
    if (skip(&at, end, 'e') || skip(&at, end, 'E')) {
        const bool is_down = !skip(&at, end, '+') && skip(&at, end, '-');
        uint64_t exponent = 0;
        const int count = read_digits(&at, end, &exponent);
        if (count == 0)
            return false;
        shift = count > 3 ? NUMBER_MAX_LENGTH : is_down ? -(int)exponent : (int)exponent;
    }
    if (at != end)
        return false;
    if (divide(digits, whole + decimals, decimals - shift, number))
        *number = negative ? -*number : *number;
    else
        *number = parse_exactly(text, length);
    return true;
}

/* The fewest digits that read back as the number; returns where the point goes among them. */
static int shortest_digits(double size, char digits[NUMBER_TEXT_SIZE]) {
    for (int decimals = isnormal(size) ? 14 : 1; decimals <= 16; decimals++) {
        snprintf(digits, NUMBER_TEXT_SIZE, "%.*e", decimals, size);
        if (strtod(digits, NULL) == size)
            break;
    }
    char *last = strchr(digits, 'e');
    const int point = (int)strtol(last + 1, NULL, 10) + 1;
    while (last[-1] == '0')
        last--;
    *last = '\0';
    memmove(digits + 1, digits + 2, (size_t)(last - digits - 1));
    return point;
}

size_t number_print(double number, char text[NUMBER_TEXT_SIZE]) {
    if (number == floor(number) && fabs(number) <= LARGEST_EXACT)
        return (size_t)sprintf(text, "%lld", (long long)number);
    if (!isfinite(number))
        return (size_t)sprintf(text, "%g", number);

    char digits[NUMBER_TEXT_SIZE];
    const int point = shortest_digits(fabs(number), digits);
    char *out = stpcpy(text, number < 0 ? "-" : "");
    const int count = (int)strlen(digits);
    if (point <= -6 || point > 21) /* where JavaScript turns to an exponent */
        out += sprintf(out, "%c%s%se%+d", digits[0], digits[1] ? "." : "", digits + 1, point - 1);
    else if (point <= 0)
        out += sprintf(out, "0.%.*s%s", -point, "00000", digits);
    else if (point < count)
        out += sprintf(out, "%.*s.%s", point, digits, digits + point);
    else
        out += sprintf(out, "%s%.*s", digits, point - count, "00000000000000000000");
    return (size_t)(out - text);
}
