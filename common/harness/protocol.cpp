#include "harness/protocol.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <nlohmann/json.hpp>

#include "harness/build.hpp"
#include "harness/sources.hpp"

namespace tensorbench {
namespace {

using Json = nlohmann::json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// A library's messages need not be valid UTF-8.
std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

const char* status_name(Status status) {
  constexpr const char* names[] = {"ok", "wrong", "failed", "unsupported", "skipped"};
  return names[static_cast<std::size_t>(status)];
}

Json device_json(const Device& device) {
  return {{"name", device.name},
          {"kind", device.kind},
          {"platform", device.platform},
          {"memory_bytes", or_null(device.memory_bytes)},
          {"max_allocation_bytes", or_null(device.max_allocation_bytes)}};
}

Json variant_json(const OpenVariant& variant, const SourceIndex& index) {
  const Description& description = variant.description;
  Json json{{"name", variant.name},
            {"version", description.version},
            {"summary", description.summary},
            {"device", description.device ? device_json(*description.device) : Json()},
            {"details", Json::object()},
            {"sources", Json::object()}};
  for (const auto& [key, value] : description.details) {
    json["details"][key] = value;
  }
  for (const Operation& operation : operations()) {
    const std::string op(operation.name);
    bool supported = false;
    for (const DType dtype : operation.dtypes) {
      const auto reason = why_unsupported(*variant.backend, operation, dtype);
      json["support"][op][std::string(info(dtype).name)] = or_null(reason);
      supported = supported || !reason;
    }
    if (const auto source =
            supported ? index.find(class_name(*variant.adapter_type), op) : std::nullopt) {
      json["sources"][op] = {
          {"file", source->file}, {"line", source->line}, {"text", source->text}};
    }
  }
  return json;
}

std::string cannot_write(const std::string& path) {
  return "cannot write " + path + ": " + std::strerror(errno);
}

}  // namespace

void write_description(const std::string& path, const OpenLibrary& library,
                       const std::vector<Device>& devices, const std::vector<Task>& tasks) {
  Json json{{"protocol", 1},
            {"name", library.name},
            {"version", library.variants.empty() ? "" : library.variants[0].description.version},
            {"status", library.unavailable ? "skipped" : "ok"},
            {"reason", library.unavailable.value_or("")},
            {"build", build_details(detail::build_info)},
            {"warnings", library.warnings},
            {"devices", Json::array()},
            {"variants", Json::array()},
            {"cases", Json::array()},
            {"probes", Json::array()}};
  for (const Device& device : devices) {
    json["devices"].push_back(device_json(device));
  }
  const SourceIndex index(embedded_files());
  for (const OpenVariant& variant : library.variants) {
    json["variants"].push_back(variant_json(variant, index));
    for (const Task& task : tasks) {
      json["cases"].push_back(case_name({task, variant.name}));
    }
  }
  for (const Probe& probe : library.probes) {
    json["probes"].push_back(probe.name);
  }
  if (std::ofstream file(path); !(file << one_line(json) << '\n' << std::flush)) {
    throw UsageError(cannot_write(path));
  }
}

Recorder::Recorder(std::string path) : path_(std::move(path)) {
  if (!path_.empty()) {
    file_.open(path_, std::ios::app);
    if (!file_) {
      throw UsageError(cannot_write(path_));
    }
  }
}

void Recorder::append(const std::string& line) {
  if (!path_.empty() && !(file_ << line + '\n' << std::flush)) {
    // An exception would only fail this test case, and the rest would be measured for nothing.
    std::cerr << "error: " << cannot_write(path_) << '\n';
    std::_Exit(2);
  }
}

void Recorder::begin(const std::string& name) {
  append(one_line({{"event", "begin"}, {"name", name}}));
}

void Recorder::end(const std::string& name) {
  append(one_line({{"event", "end"}, {"name", name}}));
}

void Recorder::error(const std::string& name, const std::string& reason) {
  append(one_line({{"event", "error"}, {"name", name}, {"reason", reason}}));
}

void Recorder::result(const Case& measured, int threads, const Measurement& measurement) {
  const Task& task = measured.task;
  const Work work = work_of(make_problem(*task.operation, task.shape), task.dtype);
  const catch2::Samples& samples = measurement.samples;
  append(one_line({
      {"event", "result"},
      {"name", case_name(measured)},
      {"variant", measured.variant},
      {"op", task.operation->name},
      {"dtype", info(task.dtype).name},
      {"shape", task.shape},
      {"threads", threads},
      {"status", status_name(measurement.status)},
      {"reason", measurement.reason},
      {"elements", work.elements},
      {"flops", work.flops > 0 ? Json(work.flops) : Json()},
      {"bytes", work.bytes()},
      {"bytes_written", work.bytes_written},
      {"rel_error", or_null(measurement.rel_error)},
      {"accumulator", measurement.accumulator ? Json(info(*measurement.accumulator).name) : Json()},
      {"peak_bytes", or_null(measurement.peak_bytes)},
      {"allocations", or_null(measurement.allocations)},
      {"workspace_bytes", or_null(measurement.workspace_bytes)},
      {"device_ns", or_null(measurement.device_ns)},
      {"cpu_per_wall", or_null(measurement.cpu_per_wall)},
      {"iterations", samples.ns.empty() ? Json() : Json(samples.iterations)},
      {"samples_ns", samples.ns},
  }));
}

void Recorder::findings(const std::string& library, const Findings& findings) {
  for (const CeilingSample& ceiling : findings.ceilings) {
    append(one_line({{"event", "ceiling"},
                     {"device", ceiling.device},
                     {"kind", ceiling.kind},
                     {"dtype", ceiling.dtype},
                     {"working_set_bytes", or_null(ceiling.working_set_bytes)},
                     {"per_second", ceiling.per_second}}));
  }
  for (const CallResult& call : findings.calls) {
    append(one_line({{"event", "call"},
                     {"library", library},
                     {"device", call.device},
                     {"function", call.function},
                     {"implementation", call.implementation},
                     {"range", call.range},
                     {"n", call.n},
                     {"threads", call.threads},
                     {"status", status_name(call.status)},
                     {"reason", call.reason},
                     {"cycles", or_null(call.cycles)},
                     {"min", or_null(call.min)},
                     {"max", or_null(call.max)},
                     {"stddev", or_null(call.stddev)},
                     {"iterations", or_null(call.iterations)},
                     {"time_per_iteration_ns", or_null(call.time_per_iteration_ns)},
                     {"max_ulp", or_null(call.max_ulp)},
                     {"clock", call.clock}}));
  }
}

}  // namespace tensorbench
