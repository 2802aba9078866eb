// Eigen's Tensor module on a thread pool. Tensors are row-major with channels last, which is the
// layout that the module is tuned for.
#include <unsupported/Eigen/CXX11/Tensor>

#include "eigen.hpp"

namespace tensorbench::eigen {

using Eigen::Index;

class TensorAdapter : public HostAdapter {
 public:
  static constexpr std::string_view name = "tensor";
  static constexpr Layout layout{.channels_last = true};

  template <class T, std::size_t Rank>
  using Tensor = Eigen::Tensor<Scalar<T>, static_cast<int>(Rank), Eigen::RowMajor>;

  explicit TensorAdapter(const Settings& settings)
      : pool_(settings.threads), device_(&pool_, settings.threads), one_thread_(&pool_, 1) {}

  Description describe() {
    return describe_eigen("The Tensor module on a thread pool", device_.numThreads());
  }

  static std::optional<std::string> unsupported(std::string_view op, DType dtype) {
    if (op == "conv2d" && info(dtype).bytes == 2) {
      return "Eigen would convolve in 16 bits, with no wider accumulator";
    }
    return std::nullopt;
  }

  template <class T, std::size_t Rank>
  Tensor<T, Rank> allocate(Extents<Rank> extents) {
    if constexpr (Rank == 4) {
      std::rotate(extents.begin() + 1, extents.begin() + 2, extents.end());
    }
    return std::make_from_tuple<Tensor<T, Rank>>(extents);
  }

  template <class T>
  Tensor<T, 2> create_random(Extents<2> extents) {
    Tensor<T, 2> out(extents[0], extents[1]);
    out.device(device_) = out.random();
    return out;
  }

  template <class T>
  void add(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    out.device(device_) = a + b;
  }

  template <class T>
  Tensor<T, 2> add_new(const Tensor<T, 2>& a, const Tensor<T, 2>& b) {
    Tensor<T, 2> out(a.dimensions());
    out.device(device_) = a + b;
    return out;
  }

  template <class T>
  void multiply(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    out.device(device_) = a * b;
  }

  template <class T>
  void fused(const Tensor<T, 2>& a, const Tensor<T, 2>& b, const Tensor<T, 2>& c,
             const Tensor<T, 2>& d, Tensor<T, 2>& out) {
    out.device(device_) = a * b + c * d;
  }

  template <class T>
  void sin(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    if constexpr (sin_loses_digits<T>) {  // f64 in Eigen 5.0, near multiples of pi.
      out.device(device_) = a.unaryExpr([](T x) { return std::sin(x); });
    } else {
      // Tensor has no sin(), but takes Array's vectorized functor.
      out.device(device_) = a.unaryExpr(Eigen::internal::scalar_sin_op<T>());
    }
  }

  template <class T>
  void atan2(const Tensor<T, 2>& y, const Tensor<T, 2>& x, Tensor<T, 2>& out) {
    out.device(device_) = y.binaryExpr(x, Atan2<T>());
  }

  template <class T>
  void broadcast_add(const Tensor<T, 2>& a, const Tensor<T, 1>& row, Tensor<T, 2>& out) {
    // A row at a time: broadcast() tests every packet for the end of a row.
    for_each(a.dimension(0), row.size() / 2,
             [&](Index i) { vector(&out(i, 0), row.size()) = vector(&a(i, 0), row.size()) + row; });
  }

  template <class T>
  Accumulator<T> sum(const Tensor<T, 2>& a) {
    Single<Accumulator<T>> total;
    total.device(device_) = widened(a).sum();
    return total();
  }

  template <class T>
  Accumulator<T> mean(const Tensor<T, 2>& a) {
    Single<Accumulator<T>> total;  // mean() counts as it goes, which keeps it on one thread.
    total.device(device_) = widened(a).sum();
    return total() / static_cast<Accumulator<T>>(a.size());
  }

  template <class T>
  Accumulator<T> dot(const Tensor<T, 1>& a, const Tensor<T, 1>& b) {
    Single<Accumulator<T>> total;
    total.device(device_) = (widened(a) * widened(b)).sum();
    return total();
  }

  template <class T>
  void sum_rows(const Tensor<T, 2>& a, Tensor<T, 1>& out) {
    // Only an axis that is known at compile time is vectorized.
    out.device(device_) = a.sum(Eigen::IndexList<Eigen::type2index<1>>());
  }

  template <class T>
  void sum_cols(const Tensor<T, 2>& a, Tensor<T, 1>& out) {
    // sum() over the outer axis strides down the rows, which is several times slower past L1.
    Tensor<T, 2> ones(1, a.dimension(0));
    ones.setConstant(1);
    matrix(out.data(), 1, out.size()).device(device_) = matrix(ones).contract(matrix(a), product);
  }

  template <class T>
  void softmax(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    // A row at a time stays in L1, and beats whole-tensor reductions and broadcasts.
    const Index cols = a.dimension(1);
    for_each(a.dimension(0), cols * 4, [&](Index i) {
      const auto row = vector(&a(i, 0), cols);
      auto result = vector(&out(i, 0), cols);
      const Single<T> largest = row.maximum();
      result = (row - largest()).exp();
      const Single<T> total = result.sum();
      result = result * (1 / total());
    });
  }

  template <class T>
  void transpose(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    out.device(device_) = a.shuffle(Eigen::array<int, 2>{1, 0});
  }

  template <class T>
  void conj_transpose(const Tensor<T, 2>& a, Tensor<T, 2>& out) {
    out.device(device_) = a.shuffle(Eigen::array<int, 2>{1, 0}).conjugate();
  }

  template <class T>
  void matvec(const Tensor<T, 2>& a, const Tensor<T, 1>& x, Tensor<T, 1>& out) {
    // contract() packs the matrix as if for a matrix product, which costs more than the sums.
    for_each(out.size(), x.size() / 4, [&](Index i) {
      const Single<T> total = (vector(&a(i, 0), x.size()) * x).sum();
      out(i) = total();
    });
  }

  template <class T>
  void matmul(const Tensor<T, 2>& a, const Tensor<T, 2>& b, Tensor<T, 2>& out) {
    if constexpr (Half<T>) {
      // A 16-bit product converts and rounds at every step. Widening once is faster, and accurate.
      const Tensor<float, 2> wide_a = widened(a);
      const Tensor<float, 2> wide_b = widened(b);
      Tensor<float, 2> wide(out.dimensions());
      matrix(wide).device(device_) = matrix(wide_a).contract(matrix(wide_b), product);
      out = wide.template cast<Scalar<T>>();
    } else {
      matrix(out).device(device_) = matrix(a).contract(matrix(b), product);
    }
  }

  template <class T>
  void batched_matmul(const Tensor<T, 3>& a, const Tensor<T, 3>& b, Tensor<T, 3>& out) {
    // contract() has no batch axis. The pool shares out the batch, or else each product.
    const Index batch = a.dimension(0), m = a.dimension(1), k = a.dimension(2), n = b.dimension(2);
    const bool many = batch >= device_.numThreads();
    for_each(batch, many ? 500 + m * k * n / 8 : 0, [&](Index i) {
      matrix(&out(i, 0, 0), m, n).device(many ? one_thread_ : device_) =
          matrix(&a(i, 0, 0), m, k).contract(matrix(&b(i, 0, 0), k, n), product);
    });
  }

  template <std::floating_point T>
  void conv2d(const Tensor<T, 4>& in, const Tensor<T, 4>& filters, Window window,
              Tensor<T, 4>& out) {
    const auto [size, stride, pad] = window;
    const Index rows = out.dimension(1), cols = out.dimension(2), count = out.dimension(3);
    const Index pixels = out.size() / count, taps = filters.size() / count, run = taps / size;
    const auto multiply_by_filters = [&](const T* patches) {
      matrix(out.data(), pixels, count).device(device_) =
          matrix(patches, pixels, taps).contract(matrix(filters.data(), count, taps), by_transpose);
    };
    if (size == 1 && stride == 1 && pad == 0) {
      return multiply_by_filters(in.data());
    }
    // With the channels folded into the columns, pad() copies whole rows.
    const Index images = in.dimension(0), height = in.dimension(1), channels = in.dimension(3);
    const Eigen::array<Index, 3> folded{images, height, in.dimension(2) * channels};
    const Eigen::array<std::pair<Index, Index>, 3> margins{
        {{0, 0}, {pad, pad}, {pad * channels, pad * channels}}};
    Tensor<T, 3> padded(images, height + 2 * pad, folded[2] + 2 * pad * channels);
    padded.device(device_) = in.reshape(folded).pad(margins);
    if (channels == 1 && count == 1 && stride == 1) {
      Eigen::TensorMap<Tensor<T, 3>>(out.data(), images, rows, cols).device(device_) =
          padded.convolve(matrix(filters.data(), size, size), Eigen::array<Index, 2>{1, 2});
      return;
    }
    // extract_image_patches() divides to find each packet, and takes longer than the product.
    Tensor<T, 3> patches(pixels, size, run);
    for_each(images * rows, cols * taps, [&](Index line) {
      for (Index x = 0; x < cols; ++x) {
        for (Index i = 0; i < size; ++i) {
          vector(&patches(line * cols + x, i, 0), run) =
              vector(&padded(line / rows, line % rows * stride + i, x * stride * channels), run);
        }
      }
    });
    multiply_by_filters(patches.data());
  }

  template <class T>
  void max_pool2d(const Tensor<T, 4>& in, Window window, Tensor<T, 4>& out) {
    pool(in, window, out, [](auto& result, const auto& pixel) { result = result.cwiseMax(pixel); });
  }

  template <class T>
  void avg_pool2d(const Tensor<T, 4>& in, Window window, Tensor<T, 4>& out) {
    pool(in, window, out, [](auto& result, const auto& pixel) { result += pixel; });
    out.device(device_) = out / static_cast<T>(window.size * window.size);
  }

 private:
  template <class T>
  using Single = Eigen::TensorFixedSize<T, Eigen::Sizes<>, Eigen::RowMajor>;
  using Axes = Eigen::array<Eigen::IndexPair<Index>, 1>;

  /// 16-bit elements as f32. Others pass through: cast() to the same type would copy the tensor.
  template <class Input>
  static decltype(auto) widened(const Input& a) {
    if constexpr (sizeof(typename Input::Scalar) == 2) {
      return a.template cast<float>();
    } else {
      return a;
    }
  }

  /// Views. Every contraction goes through one type of view, since each type is slow to compile.
  template <class T>
  static Eigen::TensorMap<Tensor<T, 2>> matrix(const T* data, Index rows, Index cols) {
    return {const_cast<T*>(data), rows, cols};
  }
  static auto matrix(const auto& tensor) {
    return matrix(tensor.data(), tensor.dimension(0), tensor.dimension(1));
  }
  template <class T>
  static Eigen::TensorMap<Tensor<T, 1>> vector(const T* data, Index length) {
    return {const_cast<T*>(data), length};
  }

  /// Shares `count` steps out over the pool, if Eigen's cost model finds that worthwhile.
  void for_each(Index count, Index cycles_each, const auto& step) {
    const Eigen::TensorOpCost cost(0, 0, static_cast<double>(cycles_each));
    device_.parallelFor(count, cost, [&](Index first, Index end) {
      for (Index i = first; i < end; ++i) {
        step(i);
      }
    });
  }

  /// Folds each window's channel vectors together, which is over ten times faster than reducing
  /// extract_image_patches().
  template <class Images>
  void pool(const Images& in, Window window, Images& out, const auto& fold) {
    const Index rows = out.dimension(1), cols = out.dimension(2), channels = out.dimension(3);
    const Index size = window.size, stride = window.stride;
    for_each(out.dimension(0) * rows, cols * channels * size * size, [&](Index line) {
      const Index image = line / rows, y = line % rows;
      for (Index x = 0; x < cols; ++x) {
        auto result = vector(&out(image, y, x, 0), channels);
        result = vector(&in(image, y * stride, x * stride, 0), channels);
        for (Index i = 0; i < size; ++i) {
          for (Index j = i == 0 ? 1 : 0; j < size; ++j) {
            fold(result, vector(&in(image, y * stride + i, x * stride + j, 0), channels));
          }
        }
      }
    });
  }

  static inline const Axes product{{{1, 0}}};
  static inline const Axes by_transpose{{{1, 1}}};

  Eigen::ThreadPool pool_;
  Eigen::ThreadPoolDevice device_;
  Eigen::ThreadPoolDevice one_thread_;
};

Variant tensor_variant() { return variant<TensorAdapter>(); }

}  // namespace tensorbench::eigen
