#include <stdexcept>
#include <string>
#include <tensorbench/embedded.hpp>

namespace tensorbench {
namespace {

std::vector<EmbeddedFile>& embedded_registry() {
  static std::vector<EmbeddedFile> files;
  return files;
}

}  // namespace

const std::vector<EmbeddedFile>& embedded_files() { return embedded_registry(); }

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) {
      return file.text;
    }
  }
  throw std::logic_error("the build did not embed " + std::string(path));
}

bool detail::register_embedded(std::initializer_list<EmbeddedFile> files) {
  embedded_registry().insert(embedded_registry().end(), files);
  return true;
}

}  // namespace tensorbench
