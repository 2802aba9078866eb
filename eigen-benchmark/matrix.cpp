// Eigen's Matrix and Array expressions, on its own kernels. Only matrix products use OpenMP.
#include <omp.h>

#include <cstdlib>

#include "matrix_storage.hpp"

namespace tensorbench::eigen {

class MatrixAdapter : public MatrixStorage {
 public:
  static constexpr std::string_view name = "matrix";

  explicit MatrixAdapter(const Settings& settings) {
    omp_set_num_threads(settings.threads);
    Eigen::setNbThreads(settings.threads);
    std::srand(static_cast<unsigned>(settings.seed));  // Eigen draws from rand().
  }

  Description describe() {
    return describe_eigen("Matrix expressions on Eigen's own kernels, with OpenMP in products",
                          Eigen::nbThreads());
  }

  static std::optional<std::string> unsupported(std::string_view op, DType /*dtype*/) {
    if (op.ends_with("2d")) {
      return "a Matrix has two axes; Eigen does this in its Tensor module, the tensor variant";
    }
    return std::nullopt;
  }

  template <class T>
  Matrix<T> create_random(Extents<2> extents) {
    return (Matrix<T>::Random(extents[0], extents[1]).array() + 1) / 2;  // Random is in [-1, 1].
  }

  template <class T>
  void add(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& out) {
    out = a + b;
  }

  template <class T>
  Matrix<T> add_new(const Matrix<T>& a, const Matrix<T>& b) {
    return a + b;
  }

  template <class T>
  void multiply(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& out) {
    out = a.cwiseProduct(b);
  }

  template <class T>
  void fused(const Matrix<T>& a, const Matrix<T>& b, const Matrix<T>& c, const Matrix<T>& d,
             Matrix<T>& out) {
    out = a.cwiseProduct(b) + c.cwiseProduct(d);
  }

  template <class T>
  void sin(const Matrix<T>& a, Matrix<T>& out) {
    if constexpr (sin_loses_digits<T>) {  // f64 in Eigen 5.0, near multiples of pi.
      out = a.unaryExpr([](T x) { return std::sin(x); });
    } else {
      out = a.array().sin();
    }
  }

  template <class T>
  void atan2(const Matrix<T>& y, const Matrix<T>& x, Matrix<T>& out) {
    out = y.binaryExpr(x, Atan2<T>());  // From Eigen 5 on, this is y.array().atan2(x.array()).
  }

  template <class T>
  void broadcast_add(const Matrix<T>& a, const Vector<T>& row, Matrix<T>& out) {
    out = a.rowwise() + row.transpose();
  }

  template <class T>
  Accumulator<T> sum(const Matrix<T>& a) {
    return a.template cast<Accumulator<T>>().sum();  // The cast is free for f32 and f64.
  }

  template <class T>
  Accumulator<T> mean(const Matrix<T>& a) {
    // In f16 the count of a large matrix overflows, and the mean comes out as 0.
    return a.template cast<Accumulator<T>>().mean();
  }

  template <class T>
  Accumulator<T> dot(const Vector<T>& a, const Vector<T>& b) {
    return a.template cast<Accumulator<T>>().dot(b.template cast<Accumulator<T>>());
  }

  template <class T>
  void sum_rows(const Matrix<T>& a, Vector<T>& out) {
    // rowwise().sum() strides across the columns, which is several times slower past L1.
    out.noalias() = a * Vector<T>::Ones(a.cols());
  }

  template <class T>
  void sum_cols(const Matrix<T>& a, Vector<T>& out) {
    // The product takes several columns at once, and so beats colwise().sum().
    out.noalias() = a.transpose() * Vector<T>::Ones(a.rows());
  }

  template <class T>
  void softmax(const Matrix<T>& a, Matrix<T>& out) {
    // A column at a time: the one-line form with rowwise() and colwise() is several times slower.
    Eigen::ArrayX<T> largest = a.col(0);
    for (const auto& column : a.colwise()) {
      largest = largest.max(column.array());
    }
    Eigen::ArrayX<T> total = Eigen::ArrayX<T>::Zero(a.rows());
    for (Eigen::Index j = 0; j < a.cols(); ++j) {
      out.col(j) = (a.col(j).array() - largest).exp();
      total += out.col(j).array();
    }
    total = total.inverse();
    out.array().colwise() *= total;
  }

  template <class T>
  void transpose(const Matrix<T>& a, Matrix<T>& out) {
    if (a.rows() == a.cols()) {
      out = a;  // Only the square, in-place transpose works in SIMD blocks: well worth a copy.
      out.transposeInPlace();
    } else {
      out = a.transpose();
    }
  }

  template <class T>
  void conj_transpose(const Matrix<T>& a, Matrix<T>& out) {
    if (a.rows() == a.cols()) {
      out = a.conjugate();  // Only the square, in-place transpose works in SIMD blocks.
      out.transposeInPlace();
    } else {
      out = a.adjoint();
    }
  }

  template <class T>
  void matvec(const Matrix<T>& a, const Vector<T>& x, Vector<T>& out) {
    out.noalias() = a * x;
  }

  template <class T>
  void matmul(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& out) {
    if constexpr (Half<T>) {
      // A 16-bit product converts and rounds at every step. Widening once is faster, and accurate.
      const Matrix<float> wide_a = a.template cast<float>();
      const Matrix<float> wide_b = b.template cast<float>();
      out = (wide_a * wide_b).template cast<Scalar<T>>();
    } else {
      out.noalias() = a * b;  // Without noalias, Eigen multiplies into a temporary.
    }
  }

  template <class T>
  void batched_matmul(const Matrix<T>& a, const Matrix<T>& b, Matrix<T>& out) {
    const Eigen::Index inner = b.rows();
    const Eigen::Index batch = a.cols() / inner;
    const Eigen::Index cols = b.cols() / batch;
    if (a.rows() == 4 && inner == 4 && cols == 4) {
      using Fixed = Eigen::Matrix4<T>;  // A size known at compile time unrolls into registers.
      for (Eigen::Index at = 0; at < out.size(); at += 16) {
        Fixed::Map(out.data() + at).noalias() =
            Fixed::Map(a.data() + at) * Fixed::Map(b.data() + at);
      }
      return;
    }
    for (Eigen::Index i = 0; i < batch; ++i) {
      out.middleCols(i * cols, cols).noalias() =
          a.middleCols(i * inner, inner) * b.middleCols(i * cols, cols);
    }
  }
};

Variant matrix_variant() { return variant<MatrixAdapter>(); }

}  // namespace tensorbench::eigen
