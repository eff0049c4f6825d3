add_library(http_support STATIC support/bodies.c support/client.c support/owned.c support/program.c)
string(COMPARE NOTEQUAL "${MAZED_SANITIZE}" "" sanitized)
target_compile_definitions(http_support PUBLIC SANITIZED=${sanitized})
target_link_libraries(http_support PUBLIC test_support)

foreach(name access commands limits load protocol sight slow_clients soak stopping traps)
  add_suite(http_${name} ${name}.c LIBRARIES http_support)
endforeach()
add_suite(huge huge.c LIBRARIES http_support)
