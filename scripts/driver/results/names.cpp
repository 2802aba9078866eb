#include "results/names.hpp"

#include <algorithm>
#include <array>

#include "operations/selection.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

constexpr std::array<std::string_view, 5> status_words{"ok", "wrong", "failed", "unsupported",
                                                       "skipped"};

template <class Info>
const Info* find_named(const std::vector<Info>& infos, std::string_view name) {
  const auto found =
      std::find_if(infos.begin(), infos.end(), [&](const Info& info) { return info.name == name; });
  return found == infos.end() ? nullptr : &*found;
}

std::string join_parts(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, "/");
}

}  // namespace

std::string status_word(Status status) {
  return std::string(status_words.at(static_cast<std::size_t>(status)));
}

std::optional<Status> status_of_word(std::string_view word) {
  const auto found = std::find(status_words.begin(), status_words.end(), word);
  if (found == status_words.end()) {
    return std::nullopt;
  }
  return static_cast<Status>(found - status_words.begin());
}

std::string result_name(const Result& result) {
  return join_parts({result.op, result.dtype, shape_name(result.shape), result.variant});
}

std::string backend_name(std::string_view library, std::string_view variant) {
  return join_parts({std::string(library), std::string(variant)});
}

const LibraryInfo* find_library(const Results& results, std::string_view library) {
  return find_named(results.libraries, library);
}

const VariantInfo* find_variant(const Results& results, std::string_view library,
                                std::string_view variant) {
  const LibraryInfo* info = find_library(results, library);
  return info == nullptr ? nullptr : find_named(info->variants, variant);
}

std::string contender_name(const LibraryInfo& library, const VariantInfo& variant) {
  const std::string name =
      library.variants.size() == 1 ? library.name : backend_name(library.name, variant.name);
  return variant.device ? name + " (" + device_kind_name(*variant.device) + ")" : name;
}

std::string contender_name(const Results& results, const Result& result) {
  const VariantInfo* variant = find_variant(results, result.library, result.variant);
  return variant == nullptr ? backend_name(result.library, result.variant)
                            : contender_name(*find_library(results, result.library), *variant);
}

std::string device_kind_name(const Device& device) {
  return device.kind == "cpu" ? "CPU" : device.kind == "gpu" ? "GPU" : device.kind;
}

}  // namespace tensorbench::driver
