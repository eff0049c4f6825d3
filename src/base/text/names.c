#include "base/text/names.h"

#include "base/basics.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_COMPARED = 40 };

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

/* Levenshtein's, ignoring the case of what was typed. */
static size_t edit_distance(const char *typed, const char *name) {
    const size_t length = strnlen(typed, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t replaced = diagonal + (tolower((unsigned char)typed[i - 1]) != *name);
            diagonal = row[i];
            row[i] = MZ_MIN(replaced, MZ_MIN(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static const char *nearest_name(name_list list, const char *typed) {
    for (size_t i = 0; i < MZ_COUNT(synonyms); i++)
        if (strcmp(typed, synonyms[i][0]) == 0 && names_find(list, synonyms[i][1]) >= 0)
            return synonyms[i][1];
    const char *nearest = "";
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < list.count; i++) {
        const size_t distance =
            list.allowed >> i & 1 ? edit_distance(typed, list.names[i]) : SIZE_MAX;
        if (distance < least) {
            least = distance;
            nearest = list.names[i];
        }
    }
    return nearest;
}

_Noreturn void refuse_unknown_key(problem_code code, const char *parent, const char *key,
                                  name_list list) {
    refuse(code, pointer_to(parent, key).text, "There is no field %s here. Did you mean \"%s\"?",
           quoted(key, strlen(key)).text, nearest_name(list, key));
}
