// One card for each case: its samples by round, its figures, and the source that was timed.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/draw/canvas.hpp"
#include "report/model/figures.hpp"
#include "report/sections/sections.hpp"
#include "results/aggregate.hpp"
#include "statistics/summary.hpp"
#include "support/escape.hpp"
#include "support/system.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

/// Samples beyond Tukey's fences, each within its own round.
std::size_t count_outliers(const Result& result) {
  std::size_t outliers = 0;
  for (const std::vector<double>& round : result.rounds) {
    if (round.size() >= 4) {
      const double lower = quantile(round, 0.25);
      const double upper = quantile(round, 0.75);
      const double reach = 1.5 * (upper - lower);
      outliers += static_cast<std::size_t>(std::ranges::count_if(
          round, [&](double sample) { return sample < lower - reach || sample > upper + reach; }));
    }
  }
  return outliers;
}

/// A stroke for each sample. Strokes on one pixel are drawn once, which bounds the page's size.
std::string strip_path(const std::vector<double>& samples, const Scale& scale, double top) {
  std::set<long> pixels;
  for (const double sample : samples) {
    pixels.insert(std::lround(scale(sample)));
  }
  std::string path = fmt::format("M0 {}", top + 8);
  long previous = 0;
  for (const long pixel : pixels) {
    path += fmt::format("m{}-8v8", pixel - previous);
    previous = pixel;
  }
  return path;
}

std::string distribution_svg(const Entry& entry) {
  const Result& result = *entry.result;
  std::vector<double> all;
  for (const std::vector<double>& round : result.rounds) {
    all.insert(all.end(), round.begin(), round.end());
  }
  if (all.empty()) {
    return {};
  }
  constexpr double row_height = 26;
  const Box plot{62, 4, 426, 6 + row_height * static_cast<double>(result.rounds.size())};
  const Scale scale({.title = "", .label = format_time}, all, plot.left, plot.right);
  Canvas canvas;
  if (result.ci_low_ns && result.ci_high_ns) {
    canvas.path("band", fmt::format("M{0:.0f} {2}H{1:.0f}V{3}H{0:.0f}z", scale(*result.ci_low_ns),
                                    scale(*result.ci_high_ns), plot.top, plot.bottom));
  }
  canvas.x_axis(scale, plot, "Time of a call: samples, medians and the 95% interval");
  std::string strips;
  std::string medians;
  for (std::size_t i = 0; i < result.rounds.size(); ++i) {
    const double top = plot.top + 10 + row_height * static_cast<double>(i);
    canvas.text(4, top + 8, fmt::format("Round {}", i + 1), "");
    if (!result.rounds[i].empty()) {
      strips += strip_path(result.rounds[i], scale, top);
      medians += fmt::format("M{:.0f} {}v18", scale(median(result.rounds[i])), top - 5);
    }
  }
  canvas.path("samples", strips);
  canvas.path("median", medians);
  return fmt::format(
      R"(<svg class="chart {}" viewBox="0 0 440 {}" role="img" aria-label="Samples">{}</svg>)",
      look_classes(entry.contender->look), plot.bottom + 40, canvas.markup());
}

std::string throughput_text(const Result& result) {
  std::vector<std::string> rates;
  for (const auto& [rate, unit] : {std::pair{gigaflops_per_second(result), " GFLOP/s"},
                                   {gigabytes_per_second(result), " GB/s"}}) {
    if (rate > 0.0) {
      rates.push_back(format_number(*rate) + unit);
    }
  }
  if (const std::optional<double> elements = elements_per_second(result)) {
    rates.push_back(format_number(*elements / 1e6) + " M elements/s");
  }
  return join(rates, ", ");
}

std::string samples_text(const Result& result) {
  std::size_t samples = 0;
  for (const std::vector<double>& round : result.rounds) {
    samples += round.size();
  }
  const std::string calls =
      result.iterations
          ? ", each of " + counted(static_cast<std::size_t>(*result.iterations), "call")
          : "";
  return samples == 0
             ? ""
             : fmt::format("{}{}; {}", samples, calls, counted(count_outliers(result), "outlier"));
}

std::string figures_list(const Result& result) {
  std::string items;
  const auto add = [&](std::string_view term, const std::string& text) {
    // HTML lets these end tags go, and there are thousands of them.
    items += text.empty() ? "" : fmt::format("<dt>{}<dd>{}", term, escape_xml(text));
  };
  const auto known = [](const auto& value, auto text) {
    return value ? text(static_cast<double>(*value)) : std::string();
  };
  add("Median", known(result.median_ns, format_time));
  if (result.ci_low_ns && result.ci_high_ns) {
    add("95% interval", format_time(*result.ci_low_ns) + " to " + format_time(*result.ci_high_ns));
  }
  add("Mean", known(result.mean_ns, format_time));
  add("Deviation", known(result.stddev_ns, format_time));
  add("Samples", samples_text(result));
  add("Device time", known(result.device_ns, format_time));
  if (result.status == Status::ok) {
    add("Throughput", throughput_text(result));
    add("Of the ceiling", known(result.ceiling_fraction, format_percent));
  }
  add("Relative error", known(result.rel_error, error_text));
  add("Accumulator", result.accumulator);
  add("Temporaries", known(result.peak_bytes, memory_size));
  add("Allocations", known(result.allocations, tick_number));
  add("Workspace", known(result.workspace_bytes, memory_size));
  add("Threads", known(result.threads, tick_number));
  add("Cores used", known(result.cpu_per_wall, format_number));
  return "<dl>" + items + "</dl>";
}

std::string case_card(const Entry& entry) {
  const Result& result = *entry.result;
  const std::string word = standing_word(result);
  const std::string fault =
      word == "ok" ? "" : word + (result.reason.empty() ? "" : ": " + result.reason);
  return fmt::format("<div class=\"case\" id=\"{}\"{}>{}{}{}{}</div>\n", entry.id,
                     attribute("data-dtype", result.dtype),
                     element("h4", entry.contender->name() + ": " + case_title(result)),
                     element("p", fault, "bad"), distribution_svg(entry), figures_list(result));
}

std::string source_block(const Contender& contender, const std::string& op) {
  if (contender.info == nullptr || !contender.info->sources.contains(op)) {
    return {};
  }
  const Source& source = contender.info->sources.at(op);
  return fmt::format(
      "<div class=\"source\">{}{}</div>\n",
      element("p", fmt::format("The code that was timed: {}, line {}", source.file, source.line),
              "caption"),
      element("pre", source.text));
}

}  // namespace

std::string case_cards(const Standings& standings, const std::vector<const Discipline*>& types) {
  std::map<std::size_t, std::string> cards;
  for (const Discipline* type : types) {
    for (const Contest* contest : type->all()) {
      for (const Entry& entry : contest->entries) {
        if (entry.result->status != Status::unsupported) {
          cards[entry.contender->index] += case_card(entry);
        }
      }
    }
  }
  std::string html;
  for (const auto& [index, own] : cards) {
    const Contender& contender = standings.contenders[index];
    html +=
        fmt::format("<details{}><summary>{}{}</summary>{}{}</details>\n",
                    attribute("data-library", contender.library), marker_icon(contender.look),
                    escape_xml(contender.name()), source_block(contender, types.front()->op), own);
  }
  return folded("Every case in detail", html, "cases");
}

}  // namespace tensorbench::driver
