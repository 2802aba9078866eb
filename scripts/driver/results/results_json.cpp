#include "results/results_json.hpp"

#include <fmt/core.h>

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
  const json::Value document = json::parse_object(text);
  const json::Reader reader(document);
  int format = 0;
  reader("format", format);
  if (format == 0) {
    throw UsageError("not tensorbench results: it has no format number");
  }
  if (format > results_format) {
    throw UsageError(fmt::format("format {} is newer than format {}, which this tensorbench reads",
                                 format, results_format));
  }
  Results results;
  reader.read(results);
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
