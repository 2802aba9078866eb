// A library of plain loops that can be made slower by a known share of real work. The file
// `extra-percent` beside the program holds the share, so that every side is the same machine code.
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <tensorbench/tensor_benchmark.hpp>

namespace {

using namespace tensorbench;

double read_extra_percent() {
  double percent = 0;
  std::ifstream(std::filesystem::canonical("/proc/self/exe").parent_path() / "extra-percent") >>
      percent;
  return percent;
}

template <std::size_t Rank>
struct Rows {
  Extents<Rank> extents;
  std::unique_ptr<float[]> values;  // Unlike a vector, it costs no pass to clear.

  [[nodiscard]] std::int64_t count() const { return extents.front(); }
  [[nodiscard]] std::int64_t length() const { return extents.back(); }
  float* operator[](std::int64_t row) const { return values.get() + row * length(); }
};

class ExtraWork {
 public:
  static constexpr std::string_view name = "loops";
  static constexpr Layout layout{};

  template <std::same_as<float> T, std::size_t Rank = 2>
  using Tensor = Rows<Rank>;

  explicit ExtraWork(const Settings& settings) : threads_(settings.threads) {}

  [[nodiscard]] Description describe() const {
    return {"1", "plain loops on OpenMP", {}, {{"extra_percent", std::to_string(percent_)}}, {}};
  }
  static void synchronize() {}

  template <class T, std::size_t Rank>
  static Rows<Rank> allocate(Extents<Rank> extents) {
    return {extents, std::make_unique_for_overwrite<float[]>(element_count(extents))};
  }
  template <class T, std::size_t Rank>
  static void upload(std::span<const T> from, Rows<Rank>& to) {
    std::copy_n(from.data(), from.size(), to[0]);
  }
  template <class T, std::size_t Rank>
  static void download(const Rows<Rank>& from, std::span<T> to) {
    std::copy_n(from[0], to.size(), to.data());
  }

  template <class T>
  Rows<2> create_random(Extents<2> extents) {
    Rows<2> out = allocate<T, 2>(extents);
    each_element(out, [first = drawn_](std::int64_t index) {
      auto bits = static_cast<std::uint64_t>(first + index);
      for (int round = 0; round < 3; ++round) {
        bits *= 0x9e3779b97f4a7c15U;
        bits ^= bits >> 29U;
      }
      return static_cast<float>(static_cast<std::int32_t>(bits >> 40U)) * 0x1p-24F;
    });
    drawn_ += element_count(extents);
    return out;
  }

  template <class T>
  void add(const Rows<2>& a, const Rows<2>& b, Rows<2>& out) {
    each_element(out, [x = a[0], y = b[0]](std::int64_t index) { return x[index] + y[index]; });
  }

  template <class T>
  Rows<2> add_new(const Rows<2>& a, const Rows<2>& b) {
    Rows<2> out = allocate<T, 2>(a.extents);
    add<T>(a, b, out);
    return out;
  }

  template <class T>
  void sin(const Rows<2>& a, Rows<2>& out) {
    each_element(out, [x = a[0]](std::int64_t index) { return std::sin(x[index]); });
  }

  template <class T>
  float sum(const Rows<2>& a) {
    row_sums_.resize(static_cast<std::size_t>(a.count()));
    float* const sums = row_sums_.data();
    each_row(a.count(), [&](std::int64_t row) { sums[row] = total(a[row], a.length()); });
    return total(sums, a.count());
  }

  template <class T>
  void transpose(const Rows<2>& a, Rows<2>& out) {
    each_row(out.count(), [&](std::int64_t row) {
      for (std::int64_t col = 0; col < out.length(); ++col) {
        out[row][col] = a[col][row];
      }
    });
  }

  template <class T>
  void matmul(const Rows<2>& a, const Rows<2>& b, Rows<2>& out) {
    if (a.count() > 512) {
      throw Unsupported("plain loops would take most of the calibration's time");
    }
    each_row(a.count(), [&](std::int64_t row) {
      std::fill_n(out[row], out.length(), 0.0F);
      for (std::int64_t inner = 0; inner < a.length(); ++inner) {
        std::transform(b[inner], b[inner + 1], out[row], out[row],
                       [factor = a[row][inner]](float x, float y) { return factor * x + y; });
      }
    });
  }

 private:
  static float total(const float* values, std::int64_t count) {
    float result = 0;
#pragma omp simd reduction(+ : result)
    for (std::int64_t i = 0; i < count; ++i) {
      result += values[i];
    }
    return result;
  }

  void each_element(Rows<2>& out, const auto& value_at) {
    each_row(out.count(), [&, to = out[0], length = out.length()](std::int64_t row) {
      for (std::int64_t index = row * length; index < (row + 1) * length; ++index) {
        to[index] = value_at(index);
      }
    });
  }

  /// Each thread goes once round its rows and then on through the extra share, and starts there in
  /// the next call. The rows thus always come in one cyclic order, so an extra row finds the
  /// caches as any other does and costs as much.
  void each_row(std::int64_t rows, const auto& work) {
    const int team = rows < 256 ? 1 : threads_;  // As in real libraries.
    owed_rows_ += static_cast<double>(rows) / team * percent_ / 100;
    const auto extra = static_cast<std::int64_t>(owed_rows_);
    owed_rows_ -= static_cast<double>(extra);
    const auto share = [&](std::int64_t thread, std::int64_t threads) {
      const std::int64_t first = rows * thread / threads;
      const std::int64_t end = rows * (thread + 1) / threads;
      std::int64_t row = first + extra_rows_done_ % std::max<std::int64_t>(end - first, 1);
      for (std::int64_t left = end > first ? end - first + extra : 0; left > 0; --left) {
        work(row);
        row = row + 1 == end ? first : row + 1;
      }
    };
    if (team == 1) {
      share(0, 1);
    } else {
#pragma omp parallel num_threads(team)
      share(omp_get_thread_num(), omp_get_num_threads());
    }
    extra_rows_done_ += extra;
  }

  int threads_;
  double percent_ = read_extra_percent();
  double owed_rows_ = 0;
  std::int64_t extra_rows_done_ = 0;
  std::int64_t drawn_ = 0;
  std::vector<float> row_sums_;
};

}  // namespace

int main(int argc, char** argv) { return run({"calibration", {variant<ExtraWork>()}}, argc, argv); }
