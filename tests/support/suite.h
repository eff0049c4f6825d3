#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

/* Each test program defines this. Returning NULL reports the program as skipped. */
Suite *test_suite(void);

/* Adds a group of tests whose timeout is generous enough for sanitizers on a busy machine. */
TCase *add_group(Suite *suite, const char *name);

/* Unlike Check's own assertions this costs nothing when it holds, so it may stand in a loop. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#endif
