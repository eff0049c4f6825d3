#include "formats/text/strokes.h"

#include "formats/text/spans.h"

enum { BOX_DRAWING = 0x2500, BROKEN_BAR = 0xA6, EN_DASH = 0x2013, HORIZONTAL_BAR = 0x2015 };

unsigned arms_beyond_ascii(uint32_t character) {
    /* Unicode's block of them, sixteen to a line, each as a hexadecimal digit. */
    static const char box_arms[] = "CC33CC33CC33AAAA"
                                   "666699995555BBBB"
                                   "BBBB77777777EEEE"
                                   "EEEEDDDDDDDDFFFF"
                                   "FFFFFFFFFFFFCC33"
                                   "C3AAA666999555BB"
                                   "B777EEEDDDFFFA65"
                                   "900041824182C3C3";
    if (character - BOX_DRAWING < sizeof box_arms - 1) {
        const char digit = box_arms[character - BOX_DRAWING];
        return (unsigned)(digit <= '9' ? digit - '0' : digit - 'A' + 10);
    }
    /* Word processors make dashes of hyphens. */
    if (character >= EN_DASH && character <= HORIZONTAL_BAR)
        return ARMS_ACROSS;
    return character == BROKEN_BAR ? ARMS_UPRIGHT : 0;
}

bool is_trail(uint32_t character) {
    if (character < 0x80)
        return is_one_of((char)character, ".*<>^v");
    return character == U'·' || character == U'•' || (character >= U'←' && character <= U'↓');
}
