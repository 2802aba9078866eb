// Sizes, and the order of elements in memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tensorbench {

/// The numbers in a case's name, or the extents of a tensor whose rank is known only at run time.
using Shape = std::vector<std::int64_t>;

/// Logical extents, whatever the layout: (length), (rows, cols), (batch, rows, cols), or
/// (batch, channels, rows, cols). Filters are (filters, channels, rows, cols).
template <std::size_t Rank>
using Extents = std::array<std::int64_t, Rank>;

template <class Range>
constexpr std::int64_t element_count(const Range& extents) {
  std::int64_t count = 1;
  for (const std::int64_t extent : extents) {
    count *= extent;
  }
  return count;
}

/// How an adapter's tensors lie in memory. The harness hands data over in this order, so `upload`
/// and `download` are plain copies. The batch axis always varies slowest.
struct Layout {
  bool column_major = false;   ///< The row index varies faster than the column index.
  bool channels_last = false;  ///< At rank 4, the channel index varies fastest of all.
};

/// The square window of a convolution or a pooling. Padding is zeros on every side.
struct Window {
  std::int64_t size = 1;
  std::int64_t stride = 1;
  std::int64_t padding = 0;
};

}  // namespace tensorbench
