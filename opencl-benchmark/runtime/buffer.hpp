// Device memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/session.hpp"

namespace tensorbench::opencl {

/// A result that is made and dropped in a loop does best on memory that the driver recycles. A
/// buffer that is kept repays the cost of fresh huge pages.
enum class Lifetime : std::uint8_t { kept, brief };

class Buffer {
 public:
  Buffer() = default;
  /// The contents start out undefined.
  Buffer(Session& session, std::size_t bytes, Lifetime lifetime = Lifetime::kept);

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
