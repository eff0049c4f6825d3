/* The version, and what makes these headers serve C++ and a shared library. */
#ifndef MAZED_VERSION_H
#define MAZED_VERSION_H

#define MAZED_VERSION_MAJOR 1
#define MAZED_VERSION_MINOR 1
#define MAZED_VERSION_PATCH 0
#define MAZED_VERSION "1.1.0"

#ifdef __cplusplus
#define MAZED_API extern "C" __attribute__((visibility("default")))
#else
#define MAZED_API __attribute__((visibility("default")))
#endif

/* MAZED_VERSION of the library that is loaded. */
MAZED_API const char *mazed_version(void);

#endif
