#include "grid/cost.h"

#include <string.h>

static double times_power_of_ten(double value, int exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int last = (int)MZ_COUNT(powers) - 1;
    return exponent >= 0 ? value * powers[MZ_MIN(exponent, last)]
                         : value / powers[MZ_MIN(-exponent, last)];
}

static uint64_t scaled(double cost, int decimals) {
    return (uint64_t)(int64_t)(times_power_of_ten(cost, decimals) + 0.5);
}

mz_decimal mz_cost_digits(double cost) {
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    /* 1233 / 4096 is log10(2): this finds the decimal exponent, or one less. */
    const int exponent = ((int)(bits >> 52) - 1023) * 1233 >> 12;
    mz_decimal decimal = {.decimals = 11 - exponent};
    decimal.digits = scaled(cost, decimal.decimals);
    if (decimal.digits >= UINT64_C(1000000000000))
        decimal.digits = scaled(cost, --decimal.decimals);
    return decimal;
}

double mazed_round_cost(double cost) {
    if (!(cost > 0 && cost < 1e30) || (cost < 1e12 && cost == (double)(int64_t)cost))
        return cost;
    const mz_decimal decimal = mz_cost_digits(cost);
    return times_power_of_ten((double)decimal.digits, -decimal.decimals);
}
