// What this process may use of the machine, after affinity and container limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tensorbench {

/// The CPUs in the affinity mask, or fewer under a cgroup quota. `root` is for tests.
int usable_cpus(const std::filesystem::path& root = "/");

/// The memory that can be had without swapping or meeting a cgroup limit.
std::optional<std::int64_t> available_memory_bytes(const std::filesystem::path& root = "/");

/// The data caches that the first CPU sees, by name: "L1d", "L2", "L3".
std::map<std::string, std::int64_t> cache_bytes();

/// Such as "1.5 GiB".
std::string memory_size(double bytes);

}  // namespace tensorbench
