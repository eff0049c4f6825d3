#include "support/suite.h"

#include <stdlib.h>

enum { EXIT_SKIPPED = 77, TIMEOUT_SECONDS = 300 };

TCase *add_group(Suite *suite, const char *name) {
    TCase *group = tcase_create(name);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    suite_add_tcase(suite, group);
    return group;
}

int main(void) {
    Suite *suite = test_suite();
    if (!suite)
        return EXIT_SKIPPED;
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    /* A mistyped CK_RUN_CASE runs nothing, which must not pass. */
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
