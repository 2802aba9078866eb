// Device memory.
#pragma once

#include <cstddef>

#include "runtime/session.hpp"

namespace tensorbench::opencl {

class Buffer {
 public:
  Buffer() = default;
  /// The contents start out undefined.
  Buffer(Session& session, std::size_t bytes);

  [[nodiscard]] cl_mem get() const { return memory_.get(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Both return when the copy is done.
  void write(const void* from, std::size_t bytes);
  void read(void* to, std::size_t bytes) const;

  /// Queues a fill of the whole buffer with one byte.
  void fill(unsigned char value);

 private:
  Session* session_ = nullptr;
  MemoryHandle memory_;
  std::size_t bytes_ = 0;
};

}  // namespace tensorbench::opencl
