#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/sections/sections.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t max_summary_bytes = 60'000;

std::string select_html(std::string_view name, std::string_view label,
                        const std::vector<std::string>& choices) {
  std::string options;
  for (const std::string& choice : choices) {
    options += fmt::format("<option{}>{}</option>", attribute("value", choice), escape_xml(choice));
  }
  return choices.size() < 2
             ? ""
             : fmt::format(
                   R"(<label>{} <select name="{}"><option value="">all</option>{}</select></label>)",
                   label, name, options);
}

std::string filters_html(const Standings& standings, bool has_calls) {
  std::vector<std::string> libraries;
  std::vector<std::string> types;
  std::vector<std::string> ops;
  for (const Contender& contender : standings.contenders) {
    append_once(libraries, contender.library);
  }
  for (const Discipline& discipline : standings.disciplines) {
    append_once(types, discipline.dtype);
    if (discipline.main) {
      ops.push_back(discipline.op);
    }
  }
  if (has_calls) {
    ops.emplace_back("calls");
  }
  std::string html;
  for (const std::string& library : libraries) {
    html += fmt::format(R"(<label><input type="checkbox" name="library"{} checked>{}{}</label>)",
                        attribute("value", library), marker_icon({standings.hues.at(library)}),
                        escape_xml(library));
  }
  return html + select_html("dtype", "Type", types) + select_html("op", "Operation", ops);
}

std::string subtitle_of(const std::vector<Input>& inputs) {
  std::vector<std::string> parts;
  if (inputs.size() > 1 || inputs.front().from_xml) {
    parts = input_labels(inputs);
  } else {
    const Results& results = inputs.front().results;
    const RunSettings& settings = results.settings;
    const auto most_threads = std::ranges::max_element(settings.threads);
    parts = {settings.label,
             results.machine.cpu,
             most_threads == settings.threads.end()
                 ? ""
                 : counted(static_cast<std::size_t>(*most_threads), "thread"),
             settings.profile.empty() ? "" : settings.profile + " profile",
             settings.cache == "cold" ? "cold cache" : "",
             settings.started.substr(0, 10)};
  }
  if (std::ranges::any_of(inputs,
                          [](const Input& input) { return input.results.settings.partial; })) {
    parts.emplace_back("partial results");
  }
  std::erase(parts, "");
  return join(parts, " · ");
}

/// Sections in order of importance. Where they do not fit, it stops at a line and says so.
std::string summary_markdown(const Page& page,
                             const std::vector<std::pair<std::string, const Part*>>& parts) {
  std::string text = fmt::format("# {}\n\n{}\n\n", page.title, escape_markdown(page.subtitle));
  for (const auto& [heading, part] : parts) {
    if (!part->markdown.empty()) {
      text += fmt::format("## {}\n\n{}", heading, part->markdown);
    }
  }
  if (text.size() > max_summary_bytes) {
    text.resize(text.rfind('\n', max_summary_bytes));
    text += "\n\nCut short to fit a pull request; report.html has the rest.\n\n";
  }
  text.pop_back();
  return text;
}

}  // namespace

Report make_report(const std::vector<Input>& inputs, bool chart_files) {
  const Standings standings(join_inputs(inputs));
  Gallery gallery(chart_files);
  const Part setups = setups_section(standings);
  const Part answer = answer_section(standings);
  const Part doubts = doubts_section(standings, inputs);
  Part operations = operations_section(standings, gallery);
  const Part calls = calls_section(standings, gallery);
  const Part foreign = foreign_section(inputs, gallery);
  const Part environment = environment_section(standings);

  Page page{.title = standings.setups.empty() ? "Benchmark report" : "Which library is fastest?",
            .subtitle = subtitle_of(inputs),
            .sections = {{"inputs", "What is compared", setups.html, "Inputs"},
                         {"answer", "The answer", answer.html, "Answer"},
                         {"doubts", "What to doubt", doubts.html, "Doubts"}},
            .filters_html = filters_html(standings, !calls.html.empty())};
  page.sections.push_back({"operations", "Operations", std::move(operations.html)});
  page.sections.insert(
      page.sections.end(),
      {{"transpose", "The transpose study", transpose_section(standings, gallery), "Transpose"},
       {"roofline", "Roofline", roofline_section(standings, gallery)},
       {"precision", "Speed against error", precision_section(standings, gallery), "Precision"},
       {"memory", "Hidden temporaries", memory_section(standings), "Memory"},
       {"threads", "Threads", threads_section(standings, gallery)},
       {"calls", "Cycles per call", calls.html, "Calls"},
       {"other", "Other benchmarks", foreign.html},
       {"machine", "Machine and builds", environment.html, "Machine"}});

  return {html_page(page),
          summary_markdown(page, {{"What is compared", &setups},
                                  {"The answer", &answer},
                                  {"What to doubt", &doubts},
                                  {"Operations", &operations},
                                  {"Cycles per call", &calls},
                                  {"Other benchmarks", &foreign},
                                  {"Machine and builds", &environment}}),
          gallery.files()};
}

void write_report(const Report& report, const std::filesystem::path& folder) {
  write_file(folder / "report.html", report.html);
  write_file(folder / "summary.md", report.markdown);
  if (!report.charts.empty()) {
    make_folder(folder / "charts");
  }
  for (const auto& [name, svg] : report.charts) {
    write_file(folder / "charts" / name, svg);
  }
}

void write_run_report(const Results& results, const std::filesystem::path& folder) {
  std::vector<Input> inputs(1);
  inputs.front().results = results;
  write_report(make_report(inputs), folder);
}

std::string report_paths(const std::filesystem::path& folder) {
  return fmt::format("Report   {}\nSummary  {}\n",
                     escape_terminal((folder / "report.html").string()),
                     escape_terminal((folder / "summary.md").string()));
}

}  // namespace tensorbench::driver
