// What the things in a set of results are called.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "results/results.hpp"

namespace tensorbench::driver {

std::string status_word(Status status);
std::optional<Status> status_of_word(std::string_view word);

/// `op/dtype/shape/variant`, less any part that the result does not have.
std::string result_name(const Result& result);

/// `library/variant`.
std::string backend_name(std::string_view library, std::string_view variant);

/// Null if the results do not describe it.
const LibraryInfo* find_library(const Results& results, std::string_view library);
const VariantInfo* find_variant(const Results& results, std::string_view library,
                                std::string_view variant);

/// Such as "eigen/matrix", "armadillo" (its only variant) or "opencl/kernel (CPU)". A device's
/// kind is always there, so that a CPU device is never read as a GPU.
std::string contender_name(const LibraryInfo& library, const VariantInfo& variant);
std::string contender_name(const Results& results, const Result& result);

/// "CPU", "GPU" or "accelerator".
std::string device_kind_name(const Device& device);

}  // namespace tensorbench::driver
