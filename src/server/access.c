#include "server/access.h"

#include "base/bytes/sha256.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <nettle/memops.h>
#include <string.h>
#include <strings.h>

const char *web_authority(const char *url) {
    if (strncasecmp(url, "http://", 7) == 0)
        return url + 7;
    return strncasecmp(url, "https://", 8) == 0 ? url + 8 : NULL;
}

static bool is_local(const char *authority) {
    static const char suffix[] = ".localhost";
    const size_t length = strncmp(authority, "[::1]", 5) == 0
                              ? 5
                              : strspn(authority, "abcdefghijklmnopqrstuvwxyz0123456789.-");
    const char *port = authority + length;
    char name[256];
    if (length >= sizeof name ||
        (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")])))
        return false;
    *(char *)mempcpy(name, authority, length) = '\0';
    uint8_t address[4];
    return name[0] == '[' || strcmp(name, suffix + 1) == 0 ||
           (length > strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0) ||
           (inet_pton(AF_INET, name, address) == 1 && address[0] == 127);
}

bool is_origin_allowed(const settings *config, const char *origin, const char *host) {
    /* It is sent back in a header. */
    for (const char *letter = origin; *letter; letter++)
        if (!isgraph((unsigned char)*letter) ||
            letter - origin >= (ptrdiff_t)sizeof *config->origins)
            return false;
    for (size_t i = 0; i < config->origin_count; i++)
        if (strcmp(config->origins[i], "*") == 0 || strcasecmp(config->origins[i], origin) == 0)
            return true;
    const char *authority = web_authority(origin);
    return authority && (is_local(authority) || (host && strcasecmp(authority, host) == 0));
}

static void digest(const char *text, size_t length, uint8_t out[SHA256_DIGEST_SIZE]) {
    sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, text, length);
    sha256_finish(&hash, out);
}

bool is_authorized(const settings *config, const char *header) {
    if (!config->api_key)
        return true;
    if (!header || strncasecmp(header, "Bearer ", 7) != 0)
        return false;
    const char *key = header + 7 + strspn(header + 7, " ");
    size_t length = strlen(key);
    while (length > 0 && key[length - 1] == ' ')
        length--;
    uint8_t given[SHA256_DIGEST_SIZE];
    uint8_t wanted[SHA256_DIGEST_SIZE];
    digest(key, length, given);
    digest(config->api_key, strlen(config->api_key), wanted);
    return memeql_sec(given, wanted, sizeof given);
}
