#include "operations/host_tensor.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <numeric>

namespace tensorbench {
namespace {

/// The logical axes, from the slowest in storage to the fastest.
std::vector<std::size_t> storage_order(std::size_t rank, Layout layout) {
  std::vector<std::size_t> order(rank);
  std::iota(order.begin(), order.end(), std::size_t{0});
  if (layout.column_major && rank >= 2) {
    std::swap(order[rank - 2], order[rank - 1]);
  }
  if (layout.channels_last && rank == 4) {
    std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  }
  return order;
}

/// Large tensors are mapped, on huge pages where the system allows: faulting them in would
/// otherwise take longer than the case. It also leaves the heap as the library alone would have it.
constexpr std::size_t mapped_from_bytes = std::size_t{1} << 21;

std::byte* allocate_host(std::size_t bytes) {
  if (bytes < mapped_from_bytes) {
    return new std::byte[bytes];
  }
  void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) {
    throw std::bad_alloc();
  }
  madvise(data, bytes, MADV_HUGEPAGE);
  return static_cast<std::byte*>(data);
}

}  // namespace

void HostTensor::Free::operator()(std::byte* data) const {
  if (bytes < mapped_from_bytes) {
    delete[] data;
  } else {
    munmap(data, bytes);
  }
}

HostTensor::HostTensor(DType dtype, const Shape& shape, Layout layout)
    : dtype_(dtype),
      shape_(shape),
      size_(element_count(shape)),
      data_(allocate_host(byte_count()), Free{byte_count()}) {
  const std::vector<std::size_t> order = storage_order(shape.size(), layout);
  std::int64_t stride = 1;
  for (std::size_t place = order.size(); place-- > 0;) {
    const std::size_t axis = order[place];
    strides_[axis] = stride;
    stride *= shape[axis];
    walk_[walk_.size() - order.size() + place] = {
        shape[axis], element_count(std::span(shape).subspan(axis + 1))};
  }
}

void HostTensor::set(std::int64_t offset, double value) {
  switch (dtype_) {
    case DType::f32:
      data<float>()[offset] = static_cast<float>(value);
      break;
    case DType::f16:
      data<f16>()[offset] = f16(value);
      break;
    case DType::bf16:
      data<bf16>()[offset] = bf16(value);
      break;
    default:
      data<double>()[offset] = value;
  }
}

}  // namespace tensorbench
