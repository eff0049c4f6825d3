#include "base/lanes.h"

uint8_t mz_lane_lists[1 << MZ_LANES][MZ_LANES];

__attribute__((constructor)) static void list_lanes(void) {
    for (unsigned set = 0; set < MZ_COUNT(mz_lane_lists); set++) {
        uint8_t *out = mz_lane_lists[set];
        for (unsigned left = set; left; left &= left - 1)
            *out++ = (uint8_t)mz_lowest_bit(left);
    }
}
