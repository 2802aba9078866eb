# cmake -DOUTPUT=<source> -DFILES=<list> -P embed.cmake: writes a source that registers the files.
set(text "#include <tensorbench/embedded.hpp>\nusing namespace std::string_view_literals;\n")
string(APPEND text "[[maybe_unused]] static const bool registered = tensorbench::detail::register_embedded({\n")
foreach(file IN LISTS FILES)
  file(READ "${file}" content)
  # An absolute path would put the user's folders into results.
  set(name "${file}")
  if(IS_ABSOLUTE "${file}")
    get_filename_component(name "${file}" NAME)
  endif()
  string(APPEND text "{\"${name}\", R\"_embedded_(${content})_embedded_\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}});\n")
