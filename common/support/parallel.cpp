#include "support/parallel.hpp"

#include <algorithm>
#include <cstring>
#include <tensorbench/host_adapter.hpp>
#include <thread>
#include <vector>

#include "support/system.hpp"

namespace tensorbench {

void parallel_ranges(std::int64_t count, std::int64_t elements,
                     const std::function<void(std::int64_t, std::int64_t)>& work) {
  static const std::int64_t cpus = usable_cpus();
  const std::int64_t parts = std::clamp<std::int64_t>(elements >> 21, 1, cpus);
  std::vector<std::jthread> threads;
  for (std::int64_t part = 1; part < parts; ++part) {
    threads.emplace_back(work, count * part / parts, count * (part + 1) / parts);
  }
  work(0, count / parts);
}

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  const auto count = static_cast<std::int64_t>(bytes);
  parallel_ranges(count, count / 8, [=](std::int64_t begin, std::int64_t end) {
    std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin,
                static_cast<std::size_t>(end - begin));
  });
}

}  // namespace tensorbench
