cmake_minimum_required(VERSION 3.22)
file(STRINGS include/mazed/version.h version REGEX "define MAZED_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(mazed VERSION ${version} LANGUAGES C
        DESCRIPTION "Paths and regions in grids, over HTTP and JSON")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(MAZED_SERVER "Build the program; the library alone needs no other library" ON)
option(MAZED_WERROR "Treat warnings as errors" OFF)
option(MAZED_TESTS "Build the tests and benchmarks, which need Check" OFF)
option(MAZED_FUZZ "Build the fuzzers, which need Clang" OFF)
set(MAZED_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
# Fused multiply-add would round costs differently from one processor to the next.
# Packing scalar bit tricks into vectors, as the SLP pass does, only slows them.
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -ffp-contract=off
                    -fno-math-errno -fno-trapping-math -fno-tree-slp-vectorize
                    $<$<BOOL:${MAZED_WERROR}>:-Werror>)
if(MAZED_SANITIZE)
  add_compile_options(-fsanitize=${MAZED_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MAZED_SANITIZE})
endif()
if(MAZED_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(MAZED_SANITIZE OR MAZED_FUZZ)
  add_compile_options(-UNDEBUG) # whatever the build type
endif()

include(GNUInstallDirs)
add_subdirectory(src)
if(MAZED_TESTS OR MAZED_FUZZ)
  if(NOT MAZED_SERVER)
    message(FATAL_ERROR "The tests and fuzzers need MAZED_SERVER")
  endif()
  enable_testing()
  add_subdirectory(tests)
endif()

if(MAZED_SERVER)
  install(TARGETS mazed COMPONENT program)
endif()
install(TARGETS mazed_solver mazed_shared EXPORT mazed)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES README.md CHANGELOG.md openapi.yaml TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(EXPORT mazed NAMESPACE mazed:: FILE mazedConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mazed)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(mazedConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mazedConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mazed)

# Its paths are relative to itself, so that the installed tree may be moved.
file(RELATIVE_PATH includes_from_libdir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(src/mazed.pc.in mazed.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mazed.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazed authors")
set(CPACK_PACKAGE_DESCRIPTION "The server, and the solver as a C library with its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION httpd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
