# The sources that devices compile. A new file in functions/ is found by itself.
set(call_dialect "${CMAKE_CURRENT_LIST_DIR}/dialect.h")
file(GLOB call_function_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/functions/*.h")

# Writes two headers into call_headers: one includes those files, and one lists their names.
set(call_headers "${CMAKE_CURRENT_BINARY_DIR}/_generated/calls")
set(call_includes "")
set(call_names "")
foreach(call_file IN LISTS call_function_files)
  get_filename_component(call_name "${call_file}" NAME)
  string(APPEND call_includes "#include \"calls/functions/${call_name}\"\n")
  string(APPEND call_names "\"${call_name}\", ")
endforeach()
file(CONFIGURE OUTPUT "${call_headers}/call_functions.h"
     CONTENT "#pragma once\n#include \"calls/dialect.h\"\n${call_includes}")
file(CONFIGURE OUTPUT "${call_headers}/call_function_files.hpp"
     CONTENT "#pragma once\ninline constexpr const char* call_function_files[] = {${call_names}};\n")
