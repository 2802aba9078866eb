// What the harness's own checks do not reach: the generator's identity, f16 on a device that does
// not advertise it, and the paths that only a matrix larger than the cache takes.
#include <cstring>
#include <random>

#include "adapters/kernel_adapter.hpp"
#include "tests/fixture.hpp"

namespace tensorbench::opencl {
namespace {

/// The CPU shape needs a CPU driver's compiler.
KernelAdapter adapter_shaped(bool for_cpu, std::int64_t cache_bytes = 1 << 30) {
  Session& session = Session::open(test_settings);
  return {test_settings, KernelShape(session, for_cpu && session.device().is_cpu(), cache_bytes)};
}

}  // namespace

TEST_CASE("random fill is Philox4x32-10, the same in both shapes") {
  SKIP_WITHOUT_DEVICE()
  KernelAdapter cpu = adapter_shaped(true);
  KernelAdapter gpu = adapter_shaped(false);
  const auto next = [](KernelAdapter& adapter) {
    return to_host<float>(adapter, adapter.create_random<float>({7, 43}));
  };
  const std::vector<float> first = next(cpu);
  // The published answer for a zero counter and key.
  const std::array<std::uint32_t, 4> words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
  for (std::size_t i = 0; i < words.size(); ++i) {
    CHECK(first[i] == static_cast<float>(words[i] >> 8) * 0x1p-24F);
  }
  CHECK(first == next(gpu));
  const std::vector<float> second = next(cpu);
  CHECK(second == next(gpu));
  CHECK(second != first);
}

TEST_CASE("f16 kernels accumulate in f32") {
  SKIP_WITHOUT_DEVICE()
  KernelAdapter adapter = adapter_shaped(GENERATE(true, false));
  // The sum of either tensor is past the largest f16.
  const Extents<2> extents{301, 303};
  const DeviceTensor a = to_device(adapter, std::vector(301 * 303, f16(1.5)), extents);
  DeviceTensor doubled = adapter.allocate<f16, 2>(extents);
  DeviceTensor mean = adapter.allocate<f16, 1>({1});
  adapter.add<f16>(a, a, doubled);
  adapter.mean<f16>(doubled, mean);
  CHECK(static_cast<double>(to_host<f16>(adapter, doubled).back()) == 3);
  CHECK(static_cast<double>(to_host<f16>(adapter, mean).front()) == 3);
}

TEMPLATE_TEST_CASE("a streamed transpose is exact wherever its rows start in a cache line", "", f16,
                   float, std::uint64_t, c128) {
  SKIP_WITHOUT_DEVICE()
  KernelAdapter adapter = adapter_shaped(true, /*cache_bytes=*/1);
  std::mt19937 random(1);
  for (const std::int64_t rows : {1, 3, 31, 128, 129, 136, 143, 160, 257, 301}) {
    const auto cols = static_cast<std::int64_t>(1 + random() % 300);
    std::vector<TestType> values(static_cast<std::size_t>(rows * cols));
    for (std::byte& byte : std::as_writable_bytes(std::span(values))) {
      byte = static_cast<std::byte>(random());
    }
    DeviceTensor out = adapter.allocate<TestType, 2>({cols, rows});
    out.buffer.fill(0);
    adapter.transpose<TestType>(to_device(adapter, values, {rows, cols}), out);
    const std::vector<TestType> got = to_host<TestType>(adapter, out);
    std::int64_t wrong = 0;
    for (std::int64_t i = 0; i < rows * cols; ++i) {
      const auto expected = std::as_bytes(std::span(values).subspan(i % rows * cols + i / rows, 1));
      wrong += std::memcmp(&got[i], expected.data(), expected.size()) != 0 ? 1 : 0;
    }
    INFO(rows << " x " << cols);
    CHECK(wrong == 0);
  }
}

}  // namespace tensorbench::opencl
