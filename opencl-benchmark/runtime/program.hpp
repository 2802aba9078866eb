// Compiling OpenCL C, and launching its kernels.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/buffer.hpp"

namespace tensorbench::opencl {

/// A launch's size. PoCL compiles a kernel again for each work-group size, so use few.
struct Grid {
  std::size_t groups = 1;
  std::size_t group_size = 1;
};

class Kernel {
 public:
  Kernel(Session& session, cl_program program, const char* name);

  /// Queues the kernel. An argument is a Buffer, or a value of exactly its parameter's size.
  template <class... Arguments>
  void launch(Grid grid, const Arguments&... arguments) {
    cl_uint index = 0;
    (set(index++, arguments), ...);
    enqueue(grid);
  }

 private:
  template <class Value>
  void set(cl_uint index, const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    set_bytes(index, sizeof value, &value);
  }
  void set(cl_uint index, const Buffer& buffer);
  void set_bytes(cl_uint index, std::size_t size, const void* value);
  void enqueue(Grid grid);

  Session* session_;
  KernelHandle kernel_;
  std::string name_;
};

class Program {
 public:
  /// Compiles the sources as one text. On failure, the error holds the compiler's log.
  Program(Session& session, const std::vector<std::string_view>& sources,
          const std::string& options = "");

  /// A kernel keeps its program alive.
  [[nodiscard]] Kernel kernel(const char* name) const { return {*session_, program_.get(), name}; }

 private:
  Session* session_;
  ProgramHandle program_;
};

}  // namespace tensorbench::opencl
