// xtensor with xsimd and OpenMP, and xtensor-blas for products. Ranks are fixed at compile time,
// and noalias keeps an assignment from going through a temporary.
#include "xtensor.hpp"

#include <omp.h>

#include <tensorbench/blas.hpp>

namespace tensorbench::xtensor {

using std::size_t;
constexpr auto immediate = xt::evaluation_strategy::immediate;  // Reducers are lazy by default.

class XtensorAdapter : public HostAdapter {
 public:
  static constexpr std::string_view name = "xtensor";
  static constexpr Layout layout{.channels_last = true};

  template <Element T, size_t Rank>
  using Tensor = xt::xtensor<Scalar<T>, Rank>;

  explicit XtensorAdapter(const Settings& settings) {
    omp_set_num_threads(settings.threads);
    set_blas_threads(settings.threads);
    xt::random::seed(settings.seed);
  }

  Description describe() {
    Description description;
    description.version =
        version_text(XTENSOR_VERSION_MAJOR, XTENSOR_VERSION_MINOR, XTENSOR_VERSION_PATCH);
    description.summary = "Fixed-rank expressions with xsimd and OpenMP, and xtensor-blas";
    description.details = {
        {"xsimd", version_text(XSIMD_VERSION_MAJOR, XSIMD_VERSION_MINOR, XSIMD_VERSION_PATCH)},
        {"xtensor_blas", version_text(XTENSOR_BLAS_VERSION_MAJOR, XTENSOR_BLAS_VERSION_MINOR,
                                      XTENSOR_BLAS_VERSION_PATCH)},
        {"openmp_threads", std::to_string(omp_get_max_threads())}};
    describe_blas(description);
    return description;
  }

  static std::optional<std::string> unsupported(std::string_view op, DType dtype) {
    if (dtype == DType::bf16) {
      return "xtensor has no bf16";
    }
    if (dtype == DType::f16 && op == "conv2d") {
      return "the BLAS has no f16 product to convolve with";
    }
    return std::nullopt;
  }

  template <class T, size_t Rank>
  Tensor<T, Rank> allocate(Extents<Rank> extents) {
    if constexpr (Rank == 4) {
      std::rotate(extents.begin() + 1, extents.begin() + 2, extents.end());
    }
    return Tensor<T, Rank>::from_shape(extents);
  }

  template <class T>
  Tensor<T, 2> create_random(Extents<2> extents) {
    return xt::random::rand<T>(std::array<size_t, 2>{size_t(extents[0]), size_t(extents[1])});
  }

  template <class T>
  void add(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    if constexpr (Half<T>) {  // The half type's own arithmetic is emulated with integers.
      xt::noalias(out) = xt::cast<Scalar<T>>(xt::cast<float>(a) + xt::cast<float>(b));
    } else {
      xt::noalias(out) = a + b;
    }
  }

  template <class T>
  Tensor<T, 2> add_new(const Tensor<T, 2>& a, const Tensor<T, 2>& b) {
    return a + b;
  }

  template <class T>
  void multiply(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    if constexpr (Half<T>) {  // The half type's own arithmetic is emulated with integers.
      xt::noalias(out) = xt::cast<Scalar<T>>(xt::cast<float>(a) * xt::cast<float>(b));
    } else {
      xt::noalias(out) = a * b;
    }
  }

  template <class T>
  void fused(const Tensor<T, 2>& a, const Tensor<T, 2>& b, const Tensor<T, 2>& c,
             const Tensor<T, 2>& d, Tensor<T, 2>& out) {
    xt::noalias(out) = a * b + c * d;
  }

  template <class T>
  void sin(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    xt::noalias(out) = xt::sin(a);
  }

  template <class T>
  void atan2(const Tensor<T, 2>& y, const Tensor<T, 2>& x, Tensor<T, 2>& out) {
    xt::noalias(out) = xt::atan2(y, x);
  }

  template <class T>
  void broadcast_add(const Tensor<T, 2>& a, const Tensor<T, 1>& row, Tensor<T, 2>& out) {
    xt::noalias(out) = a + row;
  }

  template <class T>
  Accumulator<T> sum(const Tensor<T, 2>& a) {
    // xt::sum(a) is one scalar chain: over ten times slower than the BLAS, and less accurate.
    return xt::sum(sums(widened(a), Axis::rows), immediate)();
  }

  template <class T>
  Accumulator<T> mean(const Tensor<T, 2>& a) {
    // xt::mean(a) is one scalar chain: over ten times slower than the BLAS.
    return xt::sum(sums(widened(a), Axis::rows), immediate)() / Accumulator<T>(a.size());
  }

  template <class T>
  Accumulator<T> dot(const Tensor<T, 1>& a, const Tensor<T, 1>& b) {
    Accumulator<T> result = 0;
    xt::blas::dot(widened(a), widened(b), result);
    return result;
  }

  template <class T>
  void sum_rows(const Tensor<T, 2>& a, Tensor<T, 1>& out) {
    const Tensor<T, 1> ones({a.shape(1)}, T(1));  // xt::sum along the last axis is scalar.
    xt::blas::gemv(a, ones, out);
  }

  template <class T>
  void sum_cols(const Tensor<T, 2>& a, Tensor<T, 1>& out) {
    const Tensor<T, 1> ones({a.shape(0)}, T(1));  // xt::sum(a, {0}) has one thread, and allocates.
    xt::blas::gemv(a, ones, out, /*transpose_A=*/true);
  }

  template <class T>
  void softmax(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    // A row at a time: broadcasting along the last axis turns SIMD off.
    const Tensor<T, 1> largest = xt::amax(a, {1}, immediate);
    for (size_t i = 0; i < a.shape(0); ++i) {
      xt::noalias(xt::view(out, i)) = xt::view(a, i) - largest(i);
    }
    xt::noalias(out) = xt::exp(out);
    const Tensor<T, 1> totals = sums(out, Axis::cols);
    for (size_t i = 0; i < a.shape(0); ++i) {
      xt::view(out, i) *= 1 / totals(i);
    }
  }

  template <class T>
  void transpose(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    constexpr auto down = xt::layout_type::column_major;  // Twice as fast as xt::transpose(a).
    std::copy(a.template begin<down>(), a.template end<down>(), out.begin());
  }

  template <class T>
  void conj_transpose(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    transpose<T>(a, out);
    xt::imag(out) *= -1;
  }

  template <class T>
  void matvec(const Tensor<T, 2>& a, const Tensor<T, 1>& x, Tensor<T, 1>& out) {
    xt::blas::gemv(a, x, out);  // xt::linalg::dot would allocate its result.
  }

  template <class T>
  void matmul(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    if constexpr (Half<T>) {
      auto wide = Tensor<float, 2>::from_shape(out.shape());  // The BLAS has no f16.
      xt::blas::gemm(widened(a), widened(b), wide);
      xt::noalias(out) = xt::cast<Scalar<T>>(wide);
    } else {
      xt::blas::gemm(a, b, out);  // xt::linalg::dot would allocate its result.
    }
  }

  template <class T>
  void batched_matmul(const Tensor<T, 3>& a, const Tensor<T, 3>& b, Tensor<T, 3>& out) {
    const auto slice = [](auto& batch, size_t i) {  // Cheaper to make than xt::view(batch, i).
      const std::array<size_t, 2> shape{batch.shape(1), batch.shape(2)};
      return xt::adapt(&batch(i, 0, 0), shape[0] * shape[1], xt::no_ownership(), shape);
    };
    for (size_t i = 0; i < a.shape(0); ++i) {
      auto result = slice(out, i);
      xt::blas::gemm(slice(a, i), slice(b, i), result);
    }
  }

  template <std::floating_point T>
  void conv2d(const Tensor<T, 4>& in, const Tensor<T, 4>& filters, Window window,
              Tensor<T, 4>& out) {
    const size_t size = window.size, pad = window.padding;
    auto result = pixels(out);
    if (size == 1 && window.stride == 1 && pad == 0) {
      xt::blas::gemm(pixels(in), pixels(filters), result, false, /*transpose_B=*/true);
      return;
    }
    Tensor<T, 4> padded({in.shape(0), in.shape(1) + 2 * pad, in.shape(2) + 2 * pad, in.shape(3)},
                        T(0));
    if (in.shape(3) == 1 && out.shape(3) == 1 && window.stride == 1) {
      // One image filter: with the channel axis dropped, shifted rows are added with SIMD.
      auto from = planes(padded), to = planes(out);
      const auto part = [&](size_t i, size_t j, const auto& like) {
        return xt::view(from, xt::all(), xt::range(i, i + like.shape(1)),
                        xt::range(j, j + like.shape(2)));
      };
      xt::noalias(part(pad, pad, in)) = planes(in);
      out.fill(0);
      for (size_t tap = 0; tap < size * size; ++tap) {
        xt::noalias(to) += filters.flat(tap) * part(tap / size, tap % size, out);
      }
      return;
    }
    // A product for each tap of the filter. Gathering a whole im2col matrix is slower.
    xt::noalias(taps(padded, pad, pad, 1, in)) = in;
    auto gathered =
        Tensor<T, 4>::from_shape({out.shape(0), out.shape(1), out.shape(2), in.shape(3)});
    auto weights = Tensor<T, 4>::from_shape({filters.shape(0), 1, 1, in.shape(3)});
    for (size_t tap = 0; tap < size * size; ++tap) {
      xt::noalias(gathered) = taps(padded, tap / size, tap % size, window.stride, out);
      xt::noalias(weights) = taps(filters, tap / size, tap % size, 1, weights);
      xt::blas::gemm(pixels(gathered), pixels(weights), result, false, /*transpose_B=*/true, T(1),
                     /*beta=*/T(tap > 0));
    }
  }

  template <class T>
  void max_pool2d(const Tensor<T, 4>& in, Window window, Tensor<T, 4>& out) {
    const size_t size = window.size;
    auto gathered = xt::empty_like(out);  // xt::maximum of a strided view would be scalar.
    xt::noalias(out) = taps(in, 0, 0, window.stride, out);
    for (size_t tap = 1; tap < size * size; ++tap) {
      xt::noalias(gathered) = taps(in, tap / size, tap % size, window.stride, out);
      xt::noalias(out) = xt::maximum(out, gathered);
    }
  }

  template <class T>
  void avg_pool2d(const Tensor<T, 4>& in, Window window, Tensor<T, 4>& out) {
    const size_t size = window.size;
    xt::noalias(out) = taps(in, 0, 0, window.stride, out);
    for (size_t tap = 1; tap < size * size; ++tap) {
      xt::noalias(out) += taps(in, tap / size, tap % size, window.stride, out);
    }
    out /= T(size * size);
  }

 private:
  enum class Axis : std::uint8_t { rows, cols };

  /// Sums an axis away, as a product with ones.
  template <class T>
  static xt::xtensor<T, 1> sums(const xt::xtensor<T, 2>& a, Axis axis) {
    const bool down = axis == Axis::rows;
    const xt::xtensor<T, 1> ones({a.shape(down ? 0 : 1)}, T(1));
    auto result = xt::xtensor<T, 1>::from_shape({a.shape(down ? 1 : 0)});
    xt::blas::gemv(a, ones, result, /*transpose_A=*/down);
    return result;
  }

  /// An f32 copy of an f16 tensor, which no BLAS takes. Any other tensor passes through.
  template <class T, size_t Rank>
  static decltype(auto) widened(const xt::xtensor<T, Rank>& a) {
    if constexpr (sizeof(T) == 2) {
      return xt::xtensor<float, Rank>(xt::cast<float>(a));
    } else {
      return a;
    }
  }

  /// Views of a batch of images: a row for each pixel, and a batch that has one channel.
  static auto pixels(auto& images) {
    const std::array<size_t, 2> shape{images.size() / images.shape(3), images.shape(3)};
    return xt::adapt(images.data(), images.size(), xt::no_ownership(), shape);
  }
  static auto planes(auto& images) {
    const std::array<size_t, 3> shape{images.shape(0), images.shape(1), images.shape(2)};
    return xt::adapt(images.data(), images.size(), xt::no_ownership(), shape);
  }

  /// The pixel at (i, j) of each window, for as many windows as `like` has pixels.
  static auto taps(auto& images, size_t i, size_t j, size_t stride, const auto& like) {
    const auto steps = [&](size_t first, size_t count) {
      return xt::range(first, first + (count - 1) * stride + 1, stride);
    };
    return xt::view(images, xt::all(), steps(i, like.shape(1)), steps(j, like.shape(2)), xt::all());
  }
};

}  // namespace tensorbench::xtensor

int main(int argc, char** argv) {
  using namespace tensorbench;
  return run({"xtensor", {variant<xtensor::XtensorAdapter>()}}, argc, argv);
}
