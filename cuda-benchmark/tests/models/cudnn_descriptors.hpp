// What the model of cuDNN keeps behind each handle.
#pragma once

#include <cudnn.h>

#include <array>

#include "tests/models/model.hpp"

struct cudnnContext {
  cudaStream_t stream = nullptr;
};

struct cudnnTensorStruct {
  cudnnTensorFormat_t format{};
  cudaDataType type{};
  std::array<int, 4> extents{};

  [[nodiscard]] int size() const { return extents[0] * extents[1] * extents[2] * extents[3]; }

  [[nodiscard]] int at(int n, int c, int h, int w) const {
    const auto [count, channels, rows, cols] = extents;
    return format == CUDNN_TENSOR_NHWC ? ((n * rows + h) * cols + w) * channels + c
                                       : ((n * channels + c) * rows + h) * cols + w;
  }

  /// The coordinates of the index-th element, counted in NCHW order.
  [[nodiscard]] std::array<int, 4> coordinates(int index) const {
    const auto [count, channels, rows, cols] = extents;
    return {index / cols / rows / channels, index / cols / rows % channels, index / cols % rows,
            index % cols};
  }

  [[nodiscard]] model::Array array(const void* data) const {
    return model::Array::on_device(data, type, size());
  }
};

struct cudnnFilterStruct : cudnnTensorStruct {};

struct cudnnConvolutionStruct {
  std::array<int, 2> padding{};
  std::array<int, 2> stride{};
  cudnnDataType_t compute{};
  cudnnMathType_t math = CUDNN_DEFAULT_MATH;
};

struct cudnnPoolingStruct {
  cudnnPoolingMode_t mode{};
  std::array<int, 2> window{};
  std::array<int, 2> stride{};
};
