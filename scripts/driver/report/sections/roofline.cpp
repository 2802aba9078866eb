// Each operation's rate of arithmetic against its arithmetic per byte, under the hardware's roofs.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "ceilings/ceilings.hpp"
#include "report/model/figures.hpp"
#include "report/sections/by_contender.hpp"
#include "report/sections/sections.hpp"
#include "results/aggregate.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

struct Roofs {
  double gigaflops = 0;
  double memory_gigabytes = 0;
  double cache_gigabytes = 0;
};

/// At the most threads that the contenders ran with.
Roofs find_roofs(const std::vector<const Contender*>& contenders, const std::string& dtype) {
  Roofs roofs;
  const auto raise = [](double& roof, std::optional<double> per_second) {
    roof = std::max(roof, per_second.value_or(0) / 1e9);
  };
  for (const Contender* contender : contenders) {
    const Limits limits(*contender->run,
                        **std::ranges::max_element(contender->results, {}, &Result::threads));
    raise(roofs.gigaflops, limits.flops_per_second(dtype));
    for (const char* kind : {"read", "copy", "add"}) {
      raise(roofs.memory_gigabytes,
            limits.bytes_per_second(kind, std::numeric_limits<double>::max()));
      raise(roofs.cache_gigabytes, limits.bytes_per_second(kind, 0));
    }
  }
  return roofs;
}

/// The operations that are bound by memory crowd one corner, so they show only their fastest.
void add_roofline_points(const Standings& standings,
                         const std::vector<const Contender*>& contenders, const std::string& dtype,
                         Chart& chart) {
  for (const Contender* contender : contenders) {
    ChartSeries series = contender_series(*contender, Stroke::markers);
    for (const Discipline& type : standings.disciplines) {
      const std::vector<const Contest*> decided = type.decided();
      const Entry* entry =
          type.dtype == dtype && !decided.empty() ? decided.back()->ranked(*contender) : nullptr;
      if (entry == nullptr || !(entry->result->flops > 0.0 && entry->result->bytes > 0)) {
        continue;
      }
      const Result& result = *entry->result;
      ChartPoint point = entry_point(*entry, *result.flops / static_cast<double>(*result.bytes),
                                     gigaflops_per_second(result).value_or(0));
      const auto fastest = std::ranges::find_if(decided.back()->entries, [&](const Entry& other) {
        return std::ranges::count(contenders, other.contender) > 0;
      });
      point.label = &*fastest == entry ? type.op : "";
      if (&*fastest == entry || speed_unit(type.op) == "GFLOP/s") {
        series.points.push_back(std::move(point));
      }
    }
    chart.series.push_back(std::move(series));
  }
}

void add_roofs(const Roofs& roofs, Chart& chart) {
  std::set<double> intensities;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      intensities.insert(point.x);
    }
  }
  if (intensities.empty()) {
    return;
  }
  const double left = std::min(*intensities.begin(), roofs.gigaflops / roofs.cache_gigabytes) / 1.5;
  const double right =
      std::max(*intensities.rbegin(), roofs.gigaflops / roofs.memory_gigabytes) * 1.5;
  const auto add = [&](std::string_view name, double gigabytes, int dashes) {
    chart.series.push_back({fmt::format("{}, {} GB/s", name, format_number(gigabytes)),
                            "",
                            {Look::neutral, dashes},
                            Stroke::limit,
                            {{left, left * gigabytes},
                             {roofs.gigaflops / gigabytes, roofs.gigaflops},
                             {right, roofs.gigaflops}}});
  };
  add("memory", roofs.memory_gigabytes, 0);
  if (roofs.cache_gigabytes > roofs.memory_gigabytes) {
    add("fastest cache", roofs.cache_gigabytes, 1);
  }
}

}  // namespace

std::string roofline_section(const Standings& standings, Gallery& gallery) {
  std::map<std::pair<std::size_t, std::string>, std::vector<const Contender*>> devices;
  for (const Contender& contender : standings.contenders) {
    devices[{contender.setup, contender.on_gpu() ? contender.device()->name : ""}].push_back(
        &contender);
  }
  std::string figures;
  for (const auto& [place, contenders] : devices) {
    const auto& [setup, device] = place;
    for (const std::string dtype : {"f32", "f64"}) {
      const Roofs roofs = find_roofs(contenders, dtype);
      if (roofs.gigaflops <= 0 || roofs.memory_gigabytes <= 0) {
        continue;
      }
      const std::string name = standings.labelled(device.empty() ? "CPU" : device, setup);
      Chart chart{.title = fmt::format("{}, {}: peak {} GFLOP/s", name, dtype,
                                       format_number(roofs.gigaflops)),
                  .x = {"Arithmetic intensity (FLOP/byte)"},
                  .y = {"Throughput (GFLOP/s)"},
                  .width = wide_chart_width};
      add_roofline_points(standings, contenders, dtype, chart);
      add_roofs(roofs, chart);
      figures +=
          gallery.figure(fmt::format("roofline-{}-{}", name, dtype), chart, {.dtype = dtype});
    }
  }
  return captioned(
      "The fastest library at each operation's largest size, and every library at the products. "
      "The slopes are the bandwidth of main memory and of the fastest cache; a case that fits in a "
      "cache can lie above the first.",
      figure_grid(figures));
}

}  // namespace tensorbench::driver
