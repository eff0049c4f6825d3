find_path(SIMDE_INCLUDE simde/x86/avx2.h REQUIRED)
include_directories(SYSTEM ${SIMDE_INCLUDE})
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

set(isas portable)
set(portable_flags -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND isas avx2)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
endif()

# A library of the sources in some directories, with each *.simd.c compiled for every instruction set.
function(add_layer name)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "\\.simd\\.c$")
  list(FILTER sources EXCLUDE REGEX "\\.simd\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  if(kernels)
    foreach(isa ${isas})
      add_library(${name}_${isa} OBJECT ${kernels})
      target_compile_definitions(${name}_${isa} PRIVATE MZ_ISA=${isa})
      target_compile_options(${name}_${isa} PRIVATE ${${isa}_flags})
      target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
    endforeach()
  endif()
endfunction()

add_layer(mazed_solver base grid search search/* regions)
target_link_libraries(mazed_solver PUBLIC m)

# The same objects. Only what the headers mark as MAZED_API is visible.
add_library(mazed_shared SHARED $<TARGET_OBJECTS:mazed_solver>)
foreach(isa ${isas})
  target_sources(mazed_shared PRIVATE $<TARGET_OBJECTS:mazed_solver_${isa}>)
endforeach()
target_link_libraries(mazed_shared PRIVATE m)
set_target_properties(mazed_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})

foreach(kind solver shared)
  set_target_properties(mazed_${kind} PROPERTIES OUTPUT_NAME mazed EXPORT_NAME ${kind})
  target_include_directories(mazed_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

if(NOT MAZED_SERVER)
  return()
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET libcjson zlib nettle libcrypto
                  libpng libjpeg libexif libzstd expat)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET libmicrohttpd)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)
include_directories(SYSTEM ${XXHASH_INCLUDE})

add_layer(mazed_api base/bytes base/text formats formats/* api api/*)
target_link_libraries(mazed_api PUBLIC mazed_solver PkgConfig::CODECS Threads::Threads)

add_layer(mazed_server server)
target_link_libraries(mazed_server PUBLIC mazed_api PkgConfig::HTTP)
include(server/embed.cmake)

file(GLOB cli CONFIGURE_DEPENDS cli/*.c)
add_executable(mazed ${cli})
target_link_libraries(mazed PRIVATE mazed_server)
# So that building the program makes all that `cmake --install` copies.
add_dependencies(mazed mazed_shared)
