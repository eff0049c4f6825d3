/* The characters that thin walls are drawn with. */
#ifndef MAZED_FORMATS_TEXT_STROKES_H
#define MAZED_FORMATS_TEXT_STROKES_H

#include "mazed/grid.h"

/* The ways in which a character's lines reach out. Also the sides of a cell. */
enum {
    ARM_UP = 1 << MAZED_UP,
    ARM_DOWN = 1 << MAZED_DOWN,
    ARM_LEFT = 1 << MAZED_LEFT,
    ARM_RIGHT = 1 << MAZED_RIGHT,
    ARMS_UPRIGHT = ARM_UP | ARM_DOWN,
    ARMS_ACROSS = ARM_LEFT | ARM_RIGHT,
};

unsigned arms_beyond_ascii(uint32_t character);

static inline unsigned arms_of(uint32_t character) {
    if (character >= 0x80)
        return arms_beyond_ascii(character);
    if (character == '-' || character == '_' || character == '=')
        return ARMS_ACROSS;
    return character == '|' ? ARMS_UPRIGHT : 0;
}

/* What a solver leaves behind to show its way: dots, stars and arrows. */
bool is_trail(uint32_t character);

#endif
