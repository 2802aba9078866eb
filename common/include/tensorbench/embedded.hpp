// Text files that `tensorbench_embed` compiled into the program.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace tensorbench {

struct EmbeddedFile {
  std::string_view path;  ///< As given to CMake.
  std::string_view text;
};

const std::vector<EmbeddedFile>& embedded_files();

/// Throws std::logic_error if the build embedded no such file.
std::string_view embedded_file(std::string_view path);

namespace detail {
/// Called by generated code, before main.
bool register_embedded(std::initializer_list<EmbeddedFile> files);
}  // namespace detail

}  // namespace tensorbench
