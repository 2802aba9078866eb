#include "results/results_json.hpp"

#include "results/json_reader.hpp"
#include "results/json_writer.hpp"
#include "support/files.hpp"

namespace tensorbench::driver {

std::string to_json(const Results& results) {
  json::Writer writer(2);
  return writer.document([&] {
    writer("format", results_format);
    json::fields(writer, results);
  });
}

Results results_from_json(std::string_view text) {
  Results results;
  json::Reader(json::parse_stored(text)).read(results);
  return results;
}

Results load_results(const std::filesystem::path& path) {
  std::error_code ignored;
  const auto file = std::filesystem::is_directory(path, ignored) ? path / "results.json" : path;
  const std::string text = read_file(file);
  try {
    return results_from_json(text);
  } catch (const UsageError& error) {
    throw UsageError(file.string() + ": " + error.what());
  }
}

}  // namespace tensorbench::driver
