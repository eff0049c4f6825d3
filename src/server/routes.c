#include "server/routes.h"

static const char *const fixed_routes[] = {"/v1/limits", "/healthz", "/readyz",
                                           "/metrics",   "static",   "other"};

route route_of(const char *path, const embedded_file **file) {
    if (strncmp(path, "/v1/", 4) == 0)
        for (int i = 0; i < OPERATION_COUNT; i++)
            if (strcmp(path + 4, operations[i]->name) == 0)
                return (route)i;
    for (int which = ROUTE_LIMITS; which < ROUTE_FILE; which++)
        if (strcmp(path, fixed_routes[which - ROUTE_LIMITS]) == 0)
            return (route)which;
    for (*file = embedded_files; (*file)->path; ++*file)
        if (strcmp(path, (*file)->path) == 0)
            return ROUTE_FILE;
    return ROUTE_UNKNOWN;
}

phrase operation_routes(const char *prefix) {
    phrase list = {""};
    for (int i = 0; i < OPERATION_COUNT; i++) {
        const char *joint = i == 0 ? "" : i + 1 < OPERATION_COUNT ? ", " : " or ";
        list = phrase_of("%s%s%s%s", list.text, joint, prefix, operations[i]->name);
    }
    return list;
}

phrase route_label(route which) {
    return route_is_operation(which) ? phrase_of("/v1/%s", operations[which]->name)
                                     : phrase_of("%s", fixed_routes[which - ROUTE_LIMITS]);
}
