// Every operation: its name, its element types, and the form of its adapter method.
// Each has a descriptor, `describe_<name>()`, in common/operations.
#pragma once

#include <tensorbench/dtype.hpp>

namespace tensorbench {
using Floats = TypeList<float, double>;
using FloatsAndHalves = TypeList<float, double, f16, bf16>;
using Complexes = TypeList<c64, c128>;
}  // namespace tensorbench

// The numbers are ranks: the output's, then each input's. With a, b the inputs, the forms are
//   Fills     void op<T>(a, b, out)
//   Slides    void op<T>(a, b, Window, out)
//   Reduces   T op<T>(a, b), or void op<T>(a, b, out) with one element in `out`, on a device
//   Returns   Tensor op<T>(a, b)
//   Creates   Tensor op<T>(Extents)
//   Uploads, Downloads   the adapter's own `upload` and `download`, if it has a device
#define TENSORBENCH_OPERATIONS(X)              \
  X(create_random, Floats, Creates<2>)         \
  X(add, FloatsAndHalves, Fills<2, 2, 2>)      \
  X(multiply, FloatsAndHalves, Fills<2, 2, 2>) \
  X(sum, FloatsAndHalves, Reduces<2>)          \
  X(mean, FloatsAndHalves, Reduces<2>)         \
  X(transpose, AllTypes, Fills<2, 2>)          \
  X(conj_transpose, Complexes, Fills<2, 2>)    \
  X(matmul, FloatsAndHalves, Fills<2, 2, 2>)   \
  X(dot, FloatsAndHalves, Reduces<1, 1>)       \
  X(sin, Floats, Fills<2, 2>)                  \
  X(atan2, Floats, Fills<2, 2, 2>)             \
  X(fused, Floats, Fills<2, 2, 2, 2, 2>)       \
  X(add_new, Floats, Returns<2, 2, 2>)         \
  X(broadcast_add, Floats, Fills<2, 2, 1>)     \
  X(sum_rows, Floats, Fills<1, 2>)             \
  X(sum_cols, Floats, Fills<1, 2>)             \
  X(softmax, Floats, Fills<2, 2>)              \
  X(matvec, Floats, Fills<1, 2, 1>)            \
  X(batched_matmul, Floats, Fills<3, 3, 3>)    \
  X(conv2d, FloatsAndHalves, Slides<4, 4, 4>)  \
  X(max_pool2d, Floats, Slides<4, 4>)          \
  X(avg_pool2d, Floats, Slides<4, 4>)          \
  X(upload, Floats, Uploads<2>)                \
  X(download, Floats, Downloads<2>)
