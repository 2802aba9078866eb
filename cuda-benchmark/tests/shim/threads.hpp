// Runs a grid on the host, for tests alone.
//
// Blocks run one at a time, in a shuffled order. So do a block's warps, each as far as the next
// __syncthreads, which makes a missing barrier give a wrong answer. Memory is sequentially
// consistent: a missing fence goes unnoticed.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>
#include <optional>

namespace shim {

struct Position {
  uint3 thread{};
  uint3 block{};
  dim3 block_size;
  dim3 grid_size;
};

/// Of the running thread.
inline Position position;

/// While one lives, a launch runs only so many of its last blocks: the far end of a huge tensor.
class OnlyLastBlocks {
 public:
  explicit OnlyLastBlocks(std::int64_t count) { limit = count; }
  OnlyLastBlocks(const OnlyLastBlocks&) = delete;
  OnlyLastBlocks& operator=(const OnlyLastBlocks&) = delete;
  ~OnlyLastBlocks() { limit.reset(); }

  static inline std::optional<std::int64_t> limit;
};

/// Refuses what a GPU would. Throws std::logic_error where a GPU would hang or be undefined: at a
/// barrier or a shuffle that only some of its threads reach.
cudaError_t run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& kernel);

void wait_for_block();

/// The value of the lane whose number is this one's xor `lane_mask`.
std::uint64_t exchange_in_warp(unsigned mask, std::uint64_t value, int lane_mask);

}  // namespace shim
