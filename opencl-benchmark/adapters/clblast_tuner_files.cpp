// The reader of the files that CLBlast's tuners write.
#include <strings.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "adapters/clblast_tuning.hpp"

namespace tensorbench::opencl {
namespace {

/// The tuners write every field as a string, numbers too.
std::string tuner_field(const nlohmann::json& document, const std::string& key) {
  const auto found = document.find(key);
  if (found == document.end() || !(found->is_string() || found->is_number())) {
    throw UsageError("it has no \"" + key + "\", so it is not the output of a CLBlast tuner");
  }
  return found->is_string() ? found->get<std::string>() : found->dump();
}

template <class Number>
Number tuner_number(const std::string& text, const std::string& what) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || text.front() == '-' ||
      !std::isfinite(static_cast<double>(value))) {
    throw UsageError("'" + text + "' is no valid value for " + what);
  }
  return value;
}

/// "xgemm_direct_2" is the second stage of the tuner of XgemmDirect.
std::string kernel_of_family(const std::string& family) {
  std::string kernel;
  std::istringstream words(family);
  for (std::string word; std::getline(words, word, '_');) {
    if (!word.empty() && std::isalpha(static_cast<unsigned char>(word.front())) != 0) {
      word.front() = static_cast<char>(std::toupper(word.front()));
      kernel += word;
    }
  }
  return kernel;
}

/// The others are sizes, which CLBlast divides by without looking.
bool may_be_zero(const std::string& parameter) {
  static const std::set<std::string> switches{"GEMMK",       "PADA", "PADB",
                                              "SA",          "SB",   "STRM",
                                              "TRA_SHUFFLE", "STRN", "XGEMM_MIN_INDIRECT_SIZE"};
  return switches.contains(parameter) || parameter.ends_with("_PAD");
}

std::map<std::string, std::size_t> parse_parameters(const std::string& text) {
  std::map<std::string, std::size_t> parameters;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) {
      throw UsageError("'" + word + "' in best_parameters is not NAME=NUMBER");
    }
    const std::string name = word.substr(0, equals);
    parameters[name] = tuner_number<std::uint32_t>(word.substr(equals + 1), name);
    if (parameters[name] == 0 && !may_be_zero(name)) {
      throw UsageError(name + " cannot be 0");
    }
  }
  parameters.erase("PRECISION");
  if (parameters.empty()) {
    throw UsageError("best_parameters is empty");
  }
  return parameters;
}

TunerResult read_tuner_file(const std::filesystem::path& path) try {
  std::error_code ignored;
  std::ifstream stream;
  if (std::filesystem::is_regular_file(path, ignored)) {
    stream.open(path);
  }
  if (!stream.is_open()) {
    throw UsageError("it is not a readable file");
  }
  const auto document = nlohmann::json::parse(stream, nullptr, true, /*ignore_comments=*/true);
  TunerResult result;
  result.file = path.string();
  result.kernel = kernel_of_family(tuner_field(document, "kernel_family"));
  result.device = tuner_field(document, "device");
  result.precision = tuner_number<int>(tuner_field(document, "precision"), "precision");
  result.time_ms = tuner_number<double>(tuner_field(document, "best_time"), "best_time");
  result.parameters = parse_parameters(tuner_field(document, "best_parameters"));
  return result;
} catch (const nlohmann::json::exception& error) {
  throw UsageError(path.string() + ": it is not valid JSON: " + error.what());
} catch (const UsageError& error) {
  throw UsageError(path.string() + ": " + error.what());
}

}  // namespace

std::vector<TunerResult> read_tuner_results(const std::string& folder) {
  if (folder.empty()) {
    return {};
  }
  std::error_code error;
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& path = entry.path();
    if (strcasecmp(path.extension().c_str(), ".json") == 0 &&
        !path.filename().string().starts_with('.')) {
      paths.insert(path);
    }
  }
  if (paths.empty()) {
    throw UsageError("--clblast-params needs a folder of CLBlast tuner output. " + folder + ": " +
                     (error ? error.message() : "no .json file"));
  }
  std::vector<TunerResult> results;
  results.reserve(paths.size());
  for (const std::filesystem::path& path : paths) {
    results.push_back(read_tuner_file(path));
  }
  return results;
}

}  // namespace tensorbench::opencl
