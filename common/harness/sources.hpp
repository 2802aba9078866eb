// Finds the lines of an adapter's method in the sources that were embedded when it was built.
#pragma once

#include <optional>
#include <string>
#include <tensorbench/embedded.hpp>
#include <typeinfo>
#include <vector>

namespace tensorbench {

struct MethodSource {
  std::string file;
  int line = 0;
  std::string text;  ///< Every overload, each with the comment above it.
};

/// The class's name, without its namespace or template arguments.
std::string class_name(const std::type_info& type);

class SourceIndex {
 public:
  explicit SourceIndex(const std::vector<EmbeddedFile>& files);

  /// Looks in the class, then for definitions outside it, then in its bases.
  [[nodiscard]] std::optional<MethodSource> find(const std::string& owner,
                                                 const std::string& method) const;

 private:
  struct File {
    EmbeddedFile source;
    std::string code;  ///< The same text with comments and literals blanked.
  };

  std::vector<File> files_;
};

}  // namespace tensorbench
