find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
set(MAZED_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Third-party maps; the tests that need them are skipped when it is absent")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           DATA_DIR="${MAZED_DATA}" MAZED_PROGRAM="$<TARGET_FILE:mazed>")
target_link_libraries(test_support PUBLIC mazed_server PkgConfig::CHECK)

# A Check program from sources that define test_suite(). PORTABLE runs it again without AVX2.
function(add_suite name)
  cmake_parse_arguments(suite PORTABLE "" "LIBRARIES" ${ARGN})
  add_executable(test_${name} ${suite_UNPARSED_ARGUMENTS})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE ${suite_LIBRARIES} test_support)
  add_dependencies(test_${name} mazed)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME label)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS ${label})
  if(suite_PORTABLE)
    add_test(NAME ${name}_portable COMMAND test_${name})
    set_tests_properties(${name}_portable PROPERTIES SKIP_RETURN_CODE 77 LABELS ${label}
                         ENVIRONMENT MAZED_SIMD=portable)
  endif()
endfunction()

add_subdirectory(unit)
add_subdirectory(http)
add_subdirectory(bench)
if(MAZED_FUZZ)
  add_subdirectory(fuzz)
endif()
