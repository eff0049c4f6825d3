# Compiles openapi.yaml and the playground into the server, as the table `embedded_files`.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(type.yaml "application/yaml")

set(web ${PROJECT_SOURCE_DIR}/src/web)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
list(APPEND files ${PROJECT_SOURCE_DIR}/openapi.yaml)

set(blobs "")
set(rows "")
foreach(file ${files})
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${web} OUTPUT_VARIABLE name)
  set(path /web/${name})
  if(name STREQUAL index.html)
    set(path /)
  elseif(extension STREQUAL .yaml)
    set(path /openapi.yaml)
  endif()
  string(MAKE_C_IDENTIFIER embedded${path} symbol)
  string(APPEND blobs "extern const char ${symbol}[], ${symbol}_end[];\n"
         "__asm__(\".pushsection .rodata\\n${symbol}: .incbin \\\"${file}\\\"\\n"
         "${symbol}_end:\\n.popsection\");\n")
  string(APPEND rows "{\"${path}\", \"${type${extension}}\", ${symbol}, ${symbol}_end},\n")
endforeach()

set(table ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.c)
file(CONFIGURE OUTPUT ${table} CONTENT
     "#include \"server/routes.h\"\n${blobs}const embedded_file embedded_files[] = {\n${rows}{0}};\n")
set_source_files_properties(${table} PROPERTIES OBJECT_DEPENDS "${files}")
target_sources(mazed_server PRIVATE ${table})
