#include <cmath>

#include "calls/statistics.hpp"
#include "harness/catch2/catch2.hpp"

namespace tensorbench::calls {

using Catch::Approx;

namespace {

Moments moments_of(std::initializer_list<double> values) {
  Moments moments;
  for (const double value : values) {
    moments.add(value);
  }
  return moments;
}

/// The last of `means` repeats.
int samples_until_done(const std::vector<double>& means, double sample_ns) {
  std::size_t samples = 0;
  for (StoppingRule rule; !rule.done(); ++samples) {
    rule.record(means[std::min(samples, means.size() - 1)], sample_ns);
  }
  return static_cast<int>(samples);
}

}  // namespace

TEST_CASE("pooling weighs each thread by its iterations, and counts the spread between threads") {
  Moments pooled = moments_of({2, 4});
  pooled.merge({});
  pooled.merge(moments_of({4, 4, 5, 5, 7, 9}));
  CHECK(pooled.count == 8);
  CHECK(pooled.mean == Approx(5));
  CHECK(pooled.stddev() == Approx(std::sqrt(32.0 / 7)));
  CHECK(pooled.min == 2);
  CHECK(pooled.max == 9);
}

TEST_CASE("a small spread survives beside a large mean") {
  CHECK(moments_of({1e12 + 1, 1e12 + 2, 1e12 + 3}).stddev() == Approx(1));
  CHECK(moments_of({7}).stddev() == 0);
}

TEST_CASE("the first pass and interrupted loops are left out, but slow inputs are kept") {
  LoopCounts counts(2);
  counts.add({900, 900, 110, 80000, 51000, 90});
  counts.add({900, 900, 100, 100, 50000, 100});
  CHECK(counts.pooled().count == 7);
  CHECK(counts.pooled().mean == Approx((110 + 51000 + 90 + 300 + 50000) / 7.0));
  CHECK(counts.least_mean() == Approx(50300 / 4.0));
}

TEST_CASE("samples grow by 1.4") {
  StoppingRule rule;
  for (const int launches : {1, 1, 2, 3, 4, 5, 8, 11}) {
    CHECK(rule.launches() == launches);
    rule.record(1, 1);
  }
}

TEST_CASE("sampling stops after four samples, 500 us and a stable mean, or after a second") {
  CHECK(samples_until_done({100}, 1e6) == 4);
  CHECK(samples_until_done({100}, 50e3) == 10);
  CHECK(samples_until_done({100, 110, 120, 130, 128, 127}, 1e6) == 6);
  CHECK(samples_until_done({100, 200, 300, 400, 500, 600}, 0.4e9) == 3);
  CHECK(samples_until_done({100}, 0) == 16);
}

}  // namespace tensorbench::calls
