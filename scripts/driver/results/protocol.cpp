#include "results/protocol.hpp"

#include <fmt/format.h>

#include "results/json_reader.hpp"
#include "results/json_writer.hpp"

namespace tensorbench::driver {

ProgramDescription parse_description(std::string_view text) {
  const json::Value document = json::parse_object(text);
  const json::Reader reader(document);
  int protocol = 0;
  reader.required("protocol", protocol);
  if (protocol != program_protocol) {
    throw UsageError(fmt::format("it speaks protocol {}, and this tensorbench protocol {}",
                                 protocol, program_protocol));
  }
  ProgramDescription description;
  reader.read(description.library);
  reader("devices", description.devices);
  reader("cases", description.cases);
  reader("probes", description.probes);
  const auto& variants = description.library.variants;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const json::Reader variant(document["variants"][i]);
    variant("support", description.support[variants[i].name]);
  }
  return description;
}

bool supports(const ProgramDescription& description, const std::string& variant,
              std::string_view op, std::string_view dtype) {
  const auto by_op = description.support.find(variant);
  if (by_op == description.support.end() || !by_op->second.contains(std::string(op))) {
    return false;
  }
  const auto& by_dtype = by_op->second.at(std::string(op));
  const auto reason = by_dtype.find(std::string(dtype));
  return reason != by_dtype.end() && !reason->second;
}

Record parse_record(std::string_view line) {
  const json::Value document = json::parse_object(line);
  const json::Reader reader(document);
  Record record;
  reader.required("event", record.event);
  reader("name", record.name);
  reader("reason", record.reason);
  if (record.event == "result") {
    reader.read(record.result);
    std::vector<double> samples_ns;
    reader("samples_ns", samples_ns);
    if (!samples_ns.empty()) {
      record.result.rounds = {samples_ns};
    }
  } else if (record.event == "ceiling") {
    reader.read(record.ceiling);
  } else if (record.event == "call") {
    reader.read(record.call);
  }
  return record;
}

std::string ceiling_record(const CeilingSample& sample) {
  json::Writer writer(0);
  return writer.document([&] {
    writer("event", std::string("ceiling"));
    json::fields(writer, sample);
  });
}

std::string event_record(const std::string& event, const std::string& name,
                         const std::string& reason) {
  json::Writer writer(0);
  return writer.document([&] {
    writer("event", event);
    writer("name", name);
    writer("reason", reason);
  });
}

}  // namespace tensorbench::driver
