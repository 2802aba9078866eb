#include "results/manifest.hpp"

#include "results/json_reader.hpp"
#include "results/json_writer.hpp"

namespace tensorbench::driver {

std::string to_json(const Manifest& manifest) {
  json::Writer writer(3);
  return writer.document([&] {
    writer("format", results_format);
    json::fields(writer, manifest);
  });
}

Manifest manifest_from_json(std::string_view text) {
  Manifest manifest;
  json::Reader(json::parse_stored(text)).read(manifest);
  const RunSettings& settings = manifest.header.settings;
  if (settings.threads.empty() || settings.rounds.value_or(0) < 1 || manifest.timeout_s <= 0) {
    throw UsageError("it lacks the threads, the rounds or the time-out");
  }
  return manifest;
}

}  // namespace tensorbench::driver
