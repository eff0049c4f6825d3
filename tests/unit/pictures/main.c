#include "unit/pictures/pictures.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("pictures");
    add_decoding_tests(suite);
    add_survey_tests(suite);
    return suite;
}
