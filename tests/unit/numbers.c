/* The hand-written number readers and writers, against the C library's. */
#include "unit/client.h"

#include "base/text/number.h"

#include <inttypes.h>
#include <math.h>

enum { ROUNDS = 60000 };

static double random_magnitude(rng *source, int least_power, int most_power) {
    const double fraction = ldexp((double)(random_bits(source) >> 11), -53);
    return pow(10, least_power + fraction * (most_power - least_power));
}

static double to_digits(double number, int digits) {
    return strtod(phrase_of("%.*e", digits - 1, number).text, NULL);
}

static void check_count(uint32_t count) {
    char text[COUNT_SIZE + 32];
    *put_count(text, count) = '\0';
    REQUIRE(strcmp(text, phrase_of("%" PRIu32, count).text) == 0, "%u is written %s", count, text);
}

START_TEST(counts_are_written_as_printf_does) {
    rng source = {1};
    for (uint32_t i = 0; i < ROUNDS; i++) {
        check_count(i);
        check_count(UINT32_MAX - i);
        check_count((uint32_t)random_bits(&source) >> i % 32);
    }
    for (uint64_t power = 10; power < UINT32_MAX; power *= 10) {
        check_count((uint32_t)power - 1);
        check_count((uint32_t)power);
    }
}
END_TEST

/* Within a rounding error of halfway between two results, either is right. */
static void check_cost(double cost) {
    char text[COST_SIZE + 32];
    *put_cost(text, cost) = '\0';
    double written;
    REQUIRE(number_parse(text, strlen(text), &written) &&
                (written == to_digits(cost * (1 - 4e-16), 12) ||
                 written == to_digits(cost * (1 + 4e-16), 12)) &&
                !(strchr(text, '.') && text[strlen(text) - 1] == '0'),
            "%.17g is written %s", cost, text);
    REQUIRE(mazed_round_cost(cost) == written, "%.17g is not compared as %s", cost, text);
}

/* From the lowest price to the highest on each cell of the largest grid. */
START_TEST(costs_are_written_to_12_digits) {
    rng source = {2};
    check_cost(0);
    for (int i = 0; i < ROUNDS; i++)
        check_cost(to_digits(random_magnitude(&source, -6, 19), 1 + i % 17));
    for (int power = -6; power <= 19; power++)
        for (int nudge = power > -6 ? -12 : 0; nudge <= 12; nudge++)
            check_cost(pow(10, power) * (1 + nudge * 1e-13));
}
END_TEST

START_TEST(numbers_are_read_as_strtod_does) {
    rng source = {3};
    for (int i = 0; i < ROUNDS; i++) {
        const double size = random_magnitude(&source, -12, 15) * (i % 2 ? 1 : -1);
        const int decimals = random_below(&source, 22);
        const phrase text = phrase_of(i % 3 ? "%.*f" : "%.*E", decimals, size);
        double number;
        REQUIRE(number_parse(text.text, strlen(text.text), &number) &&
                    number == strtod(text.text, NULL),
                "%s is misread", text.text);
    }
}
END_TEST

START_TEST(numbers_are_printed_with_the_fewest_digits) {
    rng source = {4};
    for (int i = 0; i < ROUNDS; i++) {
        const int digits = 1 + i % 17;
        const double number = to_digits(random_magnitude(&source, -12, 15), digits);
        char text[NUMBER_TEXT_SIZE];
        number_print(number, text);
        const char *first = text + strspn(text, "0.");
        size_t shown = strcspn(first, "e") - (strchr(first, '.') != NULL);
        REQUIRE(strtod(text, NULL) == number && (strchr(text, 'e') != NULL) == (number < 1e-6) &&
                    (number == floor(number) || shown <= (size_t)digits),
                "%.17g is printed %s", number, text);
    }
}
END_TEST

START_TEST(huge_numbers_are_printed_as_javascript_does) {
    static const char *const numbers[] = {"9007199254740994", "123456789012345680000", "1e+21",
                                          "-3.4028234663852886e+38", "1.5e-7"};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        char text[NUMBER_TEXT_SIZE];
        number_print(strtod(numbers[i], NULL), text);
        ck_assert_str_eq(text, numbers[i]);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("numbers");
    TCase *group = add_group(suite, "numbers");
    tcase_add_test(group, counts_are_written_as_printf_does);
    tcase_add_test(group, costs_are_written_to_12_digits);
    tcase_add_test(group, numbers_are_read_as_strtod_does);
    tcase_add_test(group, numbers_are_printed_with_the_fewest_digits);
    tcase_add_test(group, huge_numbers_are_printed_as_javascript_does);
    return suite;
}
