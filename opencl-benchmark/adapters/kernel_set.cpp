#include "adapters/kernel_set.hpp"

#include <algorithm>
#include <bit>

#include "support/system.hpp"

namespace tensorbench::opencl {
namespace {

/// The size of the type that kernels compute in: f16 is widened to f32.
std::int64_t real_bytes(DType dtype) { return dtype == DType::f64 ? 8 : 4; }

std::string define(const char* name, std::int64_t value) {
  return std::string(" -D") + name + "=" + std::to_string(value);
}

}  // namespace

KernelSet::KernelSet(Session& session, const KernelShape& shape)
    : session_(session), shape_(shape), finished_groups_(session, sizeof(cl_uint)) {
  const cl_uint none = 0;
  finished_groups_.write(&none, sizeof none);
}

std::int64_t KernelSet::wide_lanes(DType dtype) const {
  const auto element_bytes = static_cast<std::int64_t>(info(dtype).bytes);
  return std::min<std::int64_t>(shape_.vector_bytes() / element_bytes, 16);
}

/// About four columns a member, so that short rows share a work-group.
cl_int KernelSet::row_team(std::int64_t cols) const {
  const auto members = static_cast<unsigned>(std::min(divide_up(cols, 4), shape_.group_size()));
  return static_cast<cl_int>(std::bit_ceil(members));
}

Program KernelSet::build_arithmetic(DType dtype) const {
  std::vector<std::string_view> files{"kernels/real.cl", "kernels/elementwise.cl",
                                      "kernels/reduce.cl"};
  if (dtype != DType::f16) {
    files.insert(files.end(),
                 {"kernels/random.cl", "kernels/rows.cl", "kernels/columns.cl", "kernels/pool.cl"});
  }
  return shape_.build(files, (dtype == DType::f64 ? "-DREAL=double" : "-DREAL=float") +
                                 define("REAL_BYTES", real_bytes(dtype)) +
                                 define("HALF", dtype == DType::f16 ? 1 : 0) +
                                 define("WIDE", wide_lanes(dtype)) +
                                 define("STRIP", shape_.for_cpu() ? 32 / real_bytes(dtype) : 1));
}

Kernel& KernelSet::arithmetic(const char* name, DType dtype) {
  const std::pair<DType, std::string_view> key(dtype, name);
  if (const auto found = kernels_.find(key); found != kernels_.end()) {
    return found->second;
  }
  if (!programs_.contains(dtype)) {
    programs_.emplace(dtype, build_arithmetic(dtype));
  }
  return kernels_.emplace(key, programs_.at(dtype).kernel(name)).first->second;
}

const Buffer& KernelSet::scratch(std::int64_t count, DType dtype) {
  scratch_bytes_ = count * real_bytes(dtype);
  if (scratch_.bytes() < static_cast<std::size_t>(scratch_bytes_)) {
    scratch_ = Buffer(session_, static_cast<std::size_t>(scratch_bytes_));
  }
  return scratch_;
}

void KernelSet::reduce(const char* name, DType dtype, const DeviceTensor& a, const DeviceTensor& b,
                       std::int64_t divisor, DeviceTensor& out) {
  auto groups = static_cast<cl_long>(shape_.cover(divide_up(a.size, 4 * wide_lanes(dtype))).groups);
  if (!shape_.for_cpu()) {
    groups = std::min<cl_long>(groups, 4 * shape_.resident_groups());
  }
  const Buffer& partials = scratch(groups, dtype);
  arithmetic(name, dtype)
      .launch(shape_.groups(groups), a.buffer, b.buffer, a.size, divisor, partials,
              finished_groups_, out.buffer);
  if (!shape_.for_cpu()) {
    arithmetic("sum_partials", dtype)
        .launch(shape_.groups(1), partials, groups, divisor, out.buffer);
  }
}

void KernelSet::sum_cols(DType dtype, const DeviceTensor& a, DeviceTensor& out) {
  const std::int64_t cols = a.cols();
  const auto sum_slabs = [&](const Buffer& from, cl_long rows, cl_long slabs, const Buffer& to) {
    arithmetic("sum_cols", dtype)
        .launch(shape_.cover(shape_.for_cpu() ? slabs : slabs * cols), from, rows, cols, slabs, to);
  };
  // Enough slabs to fill the device, unless their own sum would then be the longer job.
  std::int64_t slabs = 1;
  if (shape_.for_cpu()) {
    constexpr std::int64_t least_elements_per_slab = 1 << 17;
    slabs = std::min(shape_.resident_groups(), a.size / least_elements_per_slab);
  } else {
    const auto root = std::int64_t{1} << (std::bit_width(static_cast<std::uint64_t>(a.rows())) / 2);
    slabs = std::min(divide_up(shape_.resident_groups() * shape_.group_size(), cols), 2 * root);
  }
  slabs = std::min(slabs, a.rows() / 8);
  if (slabs <= 1) {
    scratch_bytes_ = 0;
    sum_slabs(a.buffer, a.rows(), 1, out.buffer);
    return;
  }
  const Buffer& partials = scratch(slabs * cols, dtype);
  sum_slabs(a.buffer, a.rows(), slabs, partials);
  sum_slabs(partials, slabs, 1, out.buffer);
}

void KernelSet::pool(const char* name, DType dtype, const DeviceTensor& a, Window window,
                     DeviceTensor& out) {
  const auto [batch, channels, rows, cols] = a.extents;
  const std::int64_t out_rows = out.extents[2];
  const std::int64_t out_cols = out.extents[3];
  arithmetic(name, dtype)
      .launch(shape_.cover(shape_.for_cpu() ? out.size / out_cols : out.size), a.buffer,
              batch * channels, rows, cols, out_rows, out_cols, window.size, window.stride,
              out.buffer);
}

/// A tile's side. On a GPU, a tile takes about half of the 32 KiB of local memory that OpenCL
/// guarantees. On a CPU, its rows are eight cache lines long, or sixteen where L2 has the room.
std::int64_t KernelSet::transpose_tile(std::size_t element_bytes) const {
  if (shape_.for_cpu()) {
    static const std::int64_t row_bytes = cache_bytes()["L2"] >= (1 << 20) ? 1024 : 512;
    return std::min<std::int64_t>(row_bytes / static_cast<std::int64_t>(element_bytes), 128);
  }
  return std::min<std::int64_t>(element_bytes <= 4 ? 64 : 32, shape_.group_size());
}

Program KernelSet::build_transpose(std::size_t element_bytes, bool conjugate) const {
  const std::map<std::size_t, std::string> words{
      {2, "ushort"}, {4, "uint"}, {8, "ulong"}, {16, "ulong2"}};
  return shape_.build({"kernels/word.cl",
                       shape_.for_cpu() ? "kernels/transpose_cpu.cl" : "kernels/transpose_gpu.cl"},
                      "-DWORD=" + words.at(element_bytes) +
                          define("WORD_BYTES", static_cast<std::int64_t>(element_bytes)) +
                          define("CONJUGATES", conjugate ? 1 : 0) +
                          define("TILE", transpose_tile(element_bytes)));
}

void KernelSet::transpose(DType dtype, bool conjugate, const DeviceTensor& a, DeviceTensor& out) {
  const std::size_t element_bytes = info(dtype).bytes;
  const std::pair key(element_bytes, conjugate);
  if (!transposes_.contains(key)) {
    transposes_.emplace(key, build_transpose(element_bytes, conjugate).kernel("transpose"));
  }
  const std::int64_t tile = transpose_tile(element_bytes);
  const std::int64_t tiles = divide_up(a.rows(), tile) * divide_up(a.cols(), tile);
  const Grid grid = shape_.for_cpu() ? shape_.cover(tiles) : shape_.groups(tiles);
  const cl_int stream = shape_.streams(2 * static_cast<std::int64_t>(a.buffer.bytes()));
  transposes_.at(key).launch(grid, a.buffer, a.rows(), a.cols(), stream, out.buffer);
}

}  // namespace tensorbench::opencl
