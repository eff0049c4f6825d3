#include "base/text/names.h"

#include "base/basics.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_COMPARED = 40,
    LETTERS_PER_SLIP = 4, /* with more slips than this allows, it is another word */
    MOST_LISTED = 8,      /* names that a message can list and still be read */
};

/* What other libraries call things. */
static const char *const synonyms[][2] = {
    {"start", "entry"},      {"from", "entry"},
    {"source", "entry"},     {"seed", "entry"},
    {"end", "exits"},        {"to", "exits"},
    {"goal", "exits"},       {"target", "exits"},
    {"maze", "grid"},        {"map", "grid"},
    {"matrix", "grid"},      {"board", "grid"},
    {"walkable", "open"},    {"weights", "costs"},
    {"algorithm", "search"}, {"diagonal", "neighbors"},
    {"rows", "height"},      {"cols", "width"},
    {"cells", "data"},       {"connectivity", "neighbors"},
    {"entrance", "entry"},   {"goals", "exits"},
    {"targets", "exits"},    {"image", "file"},
    {"portals", "links"},    {"obstacles", "blocked"},
};

int names_find(name_list list, const char *name) {
    for (size_t i = 0; i < list.count; i++)
        if (list.names[i][0] == name[0] && (list.allowed >> i & 1) &&
            strcmp(list.names[i], name) == 0)
            return (int)i;
    return -1;
}

phrase names_listed(name_list list) {
    phrase listed = {""};
    for (uint64_t left = list.allowed & mz_bits_through((int)list.count - 1); left;
         left &= left - 1) {
        const char *joint = !listed.text[0] ? "" : left & (left - 1) ? ", " : " or ";
        listed = phrase_of("%s%s\"%s\"", listed.text, joint, list.names[mz_lowest_bit(left)]);
    }
    return listed;
}

/* Edits of one letter, or swaps of two, that make what was typed into a name, in any case. */
static size_t edit_distance(const char *typed, const char *name) {
    const size_t length = strnlen(typed, LONGEST_COMPARED);
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= length; i++)
        rows[0][i] = i;
    size_t done = 0;
    while (name[done]) {
        const size_t *above = rows[done % 3];
        const size_t *two_above = rows[(done + 2) % 3];
        size_t *row = rows[++done % 3];
        row[0] = done;
        for (size_t i = 1; i <= length; i++) {
            const int letter = tolower((unsigned char)typed[i - 1]);
            row[i] =
                MZ_MIN(above[i - 1] + (letter != name[done - 1]), MZ_MIN(above[i], row[i - 1]) + 1);
            if (i > 1 && done > 1 && letter == name[done - 2] &&
                tolower((unsigned char)typed[i - 2]) == name[done - 1])
                row[i] = MZ_MIN(row[i], two_above[i - 2] + 1);
        }
    }
    return rows[done % 3][length];
}

/* NULL when no name is near. */
static const char *nearest_name(name_list list, const char *typed) {
    for (size_t i = 0; i < MZ_COUNT(synonyms); i++)
        if (strcasecmp(typed, synonyms[i][0]) == 0 && names_find(list, synonyms[i][1]) >= 0)
            return synonyms[i][1];
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < list.count; i++) {
        const size_t distance =
            list.allowed >> i & 1 ? edit_distance(typed, list.names[i]) : SIZE_MAX;
        if (distance < least && distance <= (strlen(list.names[i]) + 1) / LETTERS_PER_SLIP) {
            least = distance;
            nearest = list.names[i];
        }
    }
    return nearest;
}

_Noreturn void refuse_unknown_key(problem_code code, const char *parent, const char *key,
                                  name_list list) {
    const char *nearest = nearest_name(list, key);
    phrase cure = phrase_of("Leave it out; /openapi.yaml lists the fields.");
    if (nearest)
        cure = phrase_of("Did you mean \"%s\"?", nearest);
    else if (list.count <= MOST_LISTED)
        cure = phrase_of("Leave it out, or use %s.", names_listed(list).text);
    refuse(code, pointer_to(parent, key).text, "There is no field %s here. %s",
           quoted(key, strlen(key)).text, cure.text);
}
