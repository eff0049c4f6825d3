add_library(unit_client STATIC client.c)
target_link_libraries(unit_client PUBLIC test_support)

file(GLOB twin CONFIGURE_DEPENDS twin/*.c)
add_suite(twin PORTABLE ${twin} LIBRARIES unit_client)
