// Armadillo on a BLAS. It also threads its costly element-wise functions, with OpenMP.
#include <omp.h>

#include <tensorbench/blas.hpp>

#include "armadillo.hpp"

namespace tensorbench::armadillo {

using arma::uword;

template <class T>
using Col = arma::Col<Scalar<T>>;
template <class T>
using Mat = arma::Mat<Scalar<T>>;
template <class T>
using Cube = arma::Cube<Scalar<T>>;

/// Armadillo stops at three axes. A batch of images is a matrix with a column for each pixel, so
/// that `cols()` gathers the pixels of a window with all their channels.
template <class T>
struct Images : Mat<T> {
  uword count, height, width;

  Images(uword count, uword channels, uword height, uword width)
      : Mat<T>(channels, count * height * width, arma::fill::none),
        count(count),
        height(height),
        width(width) {}

  /// The columns of a grid of pixels that starts at the corner of each image.
  [[nodiscard]] arma::uvec grid(uword rows, uword cols, uword stride, uword images) const {
    const auto steps = [](uword n) { return arma::regspace<arma::urowvec>(0, n - 1); };
    arma::umat plane = arma::repmat(stride * steps(rows).t(), 1, cols);
    plane.each_row() += stride * height * steps(cols);
    arma::umat batch = arma::repmat(arma::vectorise(plane), 1, images);
    batch.each_row() += height * width * steps(images);
    return arma::vectorise(batch);
  }
};

/// An f32 copy of an f16 matrix, which no BLAS takes. Any other matrix passes through.
template <class M>
decltype(auto) widened(const M& m) {
  if constexpr (sizeof(typename M::elem_type) == 2) {
    return arma::conv_to<arma::fmat>::from(m);
  } else {
    return m;
  }
}

class MatAdapter : public HostAdapter {
 public:
  static constexpr std::string_view name = "mat";
  static constexpr Layout layout{.column_major = true, .channels_last = true};

  template <Element T, std::size_t Rank>
  using Tensor = std::tuple_element_t<Rank - 1, std::tuple<Col<T>, Mat<T>, Cube<T>, Images<T>>>;

  explicit MatAdapter(const Settings& settings) {
    omp_set_num_threads(settings.threads);
    set_blas_threads(settings.threads);
    arma::arma_rng::set_seed(settings.seed);
  }

  Description describe() {
    Description description;
    description.version = version_text(ARMA_VERSION_MAJOR, ARMA_VERSION_MINOR, ARMA_VERSION_PATCH);
    description.summary = "Mat and Cube expressions on a BLAS, with OpenMP in costly functions";
    description.details = {{"openmp_threads", std::to_string(arma::mp_thread_limit::get())}};
    describe_blas(description);
    return description;
  }

  static std::optional<std::string> unsupported(std::string_view op, DType dtype) {
    if (dtype == DType::bf16) {
      return "Armadillo has no bf16";
    }
    if (dtype == DType::f16 && !has_f16) {
      return "f16 needs Armadillo 15, and std::float16_t from g++ 13 on a CPU that converts it";
    }
    if (dtype == DType::f16 && op == "conv2d") {
      return "the BLAS has no f16 product to convolve with";
    }
    return std::nullopt;
  }

  template <class T, std::size_t Rank>
  Tensor<T, Rank> allocate(Extents<Rank> extents) {
    if constexpr (Rank == 3) {
      std::rotate(extents.begin(), extents.begin() + 1, extents.end());  // Slices come last.
    }
    if constexpr (Rank == 2) {
      return Tensor<T, Rank>(extents[0], extents[1], arma::fill::none);
    } else {
      return std::apply([](auto... n) { return Tensor<T, Rank>(static_cast<uword>(n)...); },
                        extents);
    }
  }

  template <class T>
  Mat<T> create_random(Extents<2> extents) {
    return Mat<T>(extents[0], extents[1], arma::fill::randu);
  }

  template <class T>
  void add(const Mat<T>& a, const Mat<T>& b, Mat<T>& out) {
    out = a + b;
  }

  template <class T>
  Mat<T> add_new(const Mat<T>& a, const Mat<T>& b) {
    return a + b;
  }

  template <class T>
  void multiply(const Mat<T>& a, const Mat<T>& b, Mat<T>& out) {
    out = a % b;
  }

  template <class T>
  void fused(const Mat<T>& a, const Mat<T>& b, const Mat<T>& c, const Mat<T>& d, Mat<T>& out) {
    out = a % b + c % d;
  }

  template <class T>
  void sin(const Mat<T>& a, Mat<T>& out) {
    out = arma::sin(a);
  }

  template <class T>
  void atan2(const Mat<T>& y, const Mat<T>& x, Mat<T>& out) {
    out = arma::atan2(y, x);
  }

  template <class T>
  void broadcast_add(const Mat<T>& a, const Col<T>& row, Mat<T>& out) {
    for (uword j = 0; j < a.n_cols; ++j) {
      out.col(j) = a.col(j) + row[j];  // a.each_row() + row.t() would allocate its result.
    }
  }

  template <class T>
  Accumulator<T> sum(const Mat<T>& a) {
    // accu() is scalar without fast-math. The BLAS adds the columns up several times faster.
    return arma::accu((widened(a) * arma::ones<Col<Accumulator<T>>>(a.n_cols)).eval());
  }

  template <class T>
  Accumulator<T> mean(const Mat<T>& a) {
    // mean() is scalar without fast-math. The BLAS adds the columns up several times faster.
    return arma::mean((widened(a) * arma::ones<Col<Accumulator<T>>>(a.n_cols)).eval().col(0)) /
           static_cast<Accumulator<T>>(a.n_cols);
  }

  template <class T>
  Accumulator<T> dot(const Col<T>& a, const Col<T>& b) {
    return arma::dot(widened(a), widened(b));
  }

  template <class T>
  void sum_rows(const Mat<T>& a, Col<T>& out) {
    out = a * arma::ones<Col<T>>(a.n_cols);  // The BLAS is several times faster than sum(a, 1).
  }

  template <class T>
  void sum_cols(const Mat<T>& a, Col<T>& out) {
    out = a.t() * arma::ones<Col<T>>(a.n_rows);  // The BLAS is several times faster than sum(a, 0).
  }

  template <class T>
  void softmax(const Mat<T>& a, Mat<T>& out) {
    out = a;  // In place from here on: a.each_col() - x would allocate its result.
    out.each_col() -= arma::max(a, 1);
    out = arma::exp(out);
    out.each_col() %= 1 / (out * arma::ones<Col<T>>(a.n_cols));
  }

  template <class T>
  void transpose(const Mat<T>& a, Mat<T>& out) {
    out = a.st();  // t() would conjugate.
  }

  template <class T>
  void conj_transpose(const Mat<T>& a, Mat<T>& out) {
    out = a.t();
  }

  template <class T>
  void matvec(const Mat<T>& a, const Col<T>& x, Col<T>& out) {
    out = a * x;
  }

  template <class T>
  void matmul(const Mat<T>& a, const Mat<T>& b, Mat<T>& out) {
    if constexpr (Half<T>) {
      out = arma::conv_to<Mat<T>>::from(widened(a) * widened(b));  // The BLAS has no f16.
    } else {
      out = a * b;
    }
  }

  template <class T>
  void batched_matmul(const Cube<T>& a, const Cube<T>& b, Cube<T>& out) {
    for (uword i = 0; i < a.n_slices; ++i) {
      out.slice(i) = a.slice(i) * b.slice(i);
    }
  }

  template <std::floating_point T>
  void conv2d(const Images<T>& in, const Images<T>& filters, Window window, Images<T>& out) {
    const uword size = window.size, stride = window.stride, pad = window.padding;
    const uword taps = filters.n_elem / filters.count;
    const Mat<T> weights = view(filters.memptr(), taps, filters.count);
    Mat<T>& result = out;
    if (size == 1 && stride == 1 && pad == 0) {
      result = weights.t() * static_cast<const Mat<T>&>(in);
      return;
    }
    Images<T> padded(in.count, in.n_rows, in.height + 2 * pad, in.width + 2 * pad);
    padded.zeros();
    for (uword n = 0; n < in.count; ++n) {
      plane(padded, n)(pad * in.n_rows, pad, arma::size(plane(in, n))) = plane(in, n);
    }
    if (in.n_rows == 1 && out.n_rows == 1 && stride == 1) {
      // One image filter: adding shifted copies vectorizes, and is several times faster than
      // conv2().
      result.zeros();
      for (uword n = 0; n < in.count; ++n) {
        Mat<T> to = plane(out, n);
        for (uword tap = 0; tap < taps; ++tap) {
          to += weights[tap] * plane(padded, n)(tap % size, tap / size, arma::size(to));
        }
      }
      return;
    }
    // im2col is one gather: the pixels of each window, for every window.
    arma::umat pixels = arma::repmat(padded.grid(size, size, 1, 1), 1, out.n_cols);
    pixels.each_row() += padded.grid(out.height, out.width, stride, out.count).t();
    const Mat<T> patches = padded.cols(arma::vectorise(pixels));
    result = weights.t() * view(patches.memptr(), taps, out.n_cols);
  }

  template <class T>
  void max_pool2d(const Images<T>& in, Window window, Images<T>& out) {
    const arma::uvec corners = in.grid(out.height, out.width, window.stride, out.count);
    const arma::uvec offsets = in.grid(window.size, window.size, 1, 1);
    Mat<T>& result = out;
    result = in.cols(corners);
    for (uword tap = 1; tap < offsets.n_elem; ++tap) {
      result = arma::max(result, in.cols(corners + offsets[tap]));
    }
  }

  template <class T>
  void avg_pool2d(const Images<T>& in, Window window, Images<T>& out) {
    const arma::uvec corners = in.grid(out.height, out.width, window.stride, out.count);
    const arma::uvec offsets = in.grid(window.size, window.size, 1, 1);
    Mat<T>& result = out;
    result = in.cols(corners);
    for (uword tap = 1; tap < offsets.n_elem; ++tap) {
      result += in.cols(corners + offsets[tap]);
    }
    result /= static_cast<T>(offsets.n_elem);
  }

 private:
  /// A matrix over memory that it does not own.
  template <class T>
  static arma::Mat<T> view(const T* data, uword rows, uword cols) {
    return {const_cast<T*>(data), rows, cols, /*copy_aux_mem=*/false, /*strict=*/true};
  }

  /// One image, with its channels folded into its rows.
  template <class T>
  static Mat<T> plane(const Images<T>& images, uword n) {
    return view(images.colptr(n * images.height * images.width), images.n_rows * images.height,
                images.width);
  }
};

}  // namespace tensorbench::armadillo

int main(int argc, char** argv) {
  using namespace tensorbench;
  return run({"armadillo", {variant<armadillo::MatAdapter>()}}, argc, argv);
}
