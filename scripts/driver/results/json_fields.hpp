// The fields of each stored struct, listed once for both reading and writing. A visitor has
// `required(name, field)` and `operator()(name, field)`, for a field that may be absent.
#pragma once

#include <concepts>
#include <type_traits>

#include "results/manifest.hpp"
#include "results/results.hpp"

namespace tensorbench::driver::json {

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

void fields(auto& visit, Is<Machine> auto& machine) {
  visit("cpu", machine.cpu);
  visit("architecture", machine.architecture);
  visit("os", machine.os);
  visit("logical_cpus", machine.logical_cpus);
  visit("usable_cpus", machine.usable_cpus);
  visit("memory_bytes", machine.memory_bytes);
  visit("cache_bytes", machine.cache_bytes);
  visit("governor", machine.governor);
  visit("load_average", machine.load_average);
}

void fields(auto& visit, Is<RunSettings> auto& settings) {
  visit("label", settings.label);
  visit("started", settings.started);
  visit("version", settings.version);
  visit("commit", settings.commit);
  visit("command", settings.command);
  visit("profile", settings.profile);
  visit("threads", settings.threads);
  visit("rounds", settings.rounds);
  visit("seed", settings.seed);
  visit("cache", settings.cache);
  visit("duration_s", settings.duration_s);
  visit("partial", settings.partial);
}

void fields(auto& visit, Is<Device> auto& device) {
  visit("name", device.name);
  visit("kind", device.kind);
  visit("platform", device.platform);
  visit("memory_bytes", device.memory_bytes);
  visit("max_allocation_bytes", device.max_allocation_bytes);
}

void fields(auto& visit, Is<Source> auto& source) {
  visit("file", source.file);
  visit("line", source.line);
  visit("text", source.text);
}

void fields(auto& visit, Is<VariantInfo> auto& variant) {
  visit.required("name", variant.name);
  visit("version", variant.version);
  visit("summary", variant.summary);
  visit("device", variant.device);
  visit("details", variant.details);
  visit("sources", variant.sources);
}

void fields(auto& visit, Is<LibraryInfo> auto& library) {
  visit.required("name", library.name);
  visit("version", library.version);
  visit.required("status", library.status);
  visit("reason", library.reason);
  visit("build", library.build);
  visit("warnings", library.warnings);
  visit("variants", library.variants);
}

template <class T>
  requires Is<T, Ceiling> || Is<T, CeilingSample>
void fields(auto& visit, T& ceiling) {
  visit("device", ceiling.device);
  visit.required("kind", ceiling.kind);
  visit("dtype", ceiling.dtype);
  visit("working_set_bytes", ceiling.working_set_bytes);
  visit.required("per_second", ceiling.per_second);
  if constexpr (Is<T, Ceiling>) {
    visit("threads", ceiling.threads);
    visit("rounds", ceiling.rounds);
  }
}

void fields(auto& visit, Is<Result> auto& result) {
  visit("library", result.library);
  visit("variant", result.variant);
  visit.required("op", result.op);
  visit("dtype", result.dtype);
  visit("shape", result.shape);
  visit("threads", result.threads);
  visit.required("status", result.status);
  visit("reason", result.reason);
  visit("median_ns", result.median_ns);
  visit("mean_ns", result.mean_ns);
  visit("stddev_ns", result.stddev_ns);
  visit("ci_low_ns", result.ci_low_ns);
  visit("ci_high_ns", result.ci_high_ns);
  visit("elements", result.elements);
  visit("flops", result.flops);
  visit("bytes", result.bytes);
  visit("bytes_written", result.bytes_written);
  visit("rel_error", result.rel_error);
  visit("accumulator", result.accumulator);
  visit("ceiling_fraction", result.ceiling_fraction);
  visit("suspect", result.suspect);
  visit("peak_bytes", result.peak_bytes);
  visit("allocations", result.allocations);
  visit("workspace_bytes", result.workspace_bytes);
  visit("device_ns", result.device_ns);
  visit("cpu_per_wall", result.cpu_per_wall);
  visit("iterations", result.iterations);
  visit("rounds", result.rounds);
}

void fields(auto& visit, Is<CallResult> auto& call) {
  visit("library", call.library);
  visit("device", call.device);
  visit.required("function", call.function);
  visit("implementation", call.implementation);
  visit("range", call.range);
  visit("n", call.n);
  visit("threads", call.threads);
  visit.required("status", call.status);
  visit("reason", call.reason);
  // Less the loop's own cost, a cheap call can come out below zero.
  visit.any_sign("cycles", call.cycles);
  visit.any_sign("min", call.min);
  visit.any_sign("max", call.max);
  visit("stddev", call.stddev);
  visit("iterations", call.iterations);
  visit("time_per_iteration_ns", call.time_per_iteration_ns);
  visit("max_ulp", call.max_ulp);
  visit("clock", call.clock);
}

void fields(auto& visit, Is<Results> auto& results) {
  visit("machine", results.machine);
  visit("settings", results.settings);
  visit("warnings", results.warnings);
  visit("libraries", results.libraries);
  visit("ceilings", results.ceilings);
  visit.required("results", results.results);
  visit("calls", results.calls);
}

void fields(auto& visit, Is<PlannedProgram> auto& program) {
  visit.required("library", program.library);
  visit.required("path", program.path);
  visit("fingerprint", program.fingerprint);
  visit("cases", program.cases);
  visit("probes", program.probes);
}

void fields(auto& visit, Is<BaselineOptions> auto& options) {
  visit("compare_with", options.compare_with);
  visit("save_as", options.save_as);
  visit("threshold", options.threshold);
}

void fields(auto& visit, Is<Manifest> auto& manifest) {
  visit.required("header", manifest.header);
  visit("programs", manifest.programs);
  visit("arguments", manifest.arguments);
  visit("required", manifest.required);
  visit("timeout_s", manifest.timeout_s);
  visit("ceilings", manifest.ceilings);
  visit("baselines", manifest.baselines);
}

}  // namespace tensorbench::driver::json
