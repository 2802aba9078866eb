// Owners of the handles of CUDA and its libraries.
#pragma once

#include <memory>
#include <type_traits>

#include "runtime/status.hpp"

namespace tensorbench::gpu {

template <auto Destroy>
struct Destroyer {
  /// A destructor cannot report a failure. One that matters fails the next checked call too.
  template <class Handle>
  void operator()(Handle handle) const {
    static_cast<void>(Destroy(handle));
  }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

class Stream {
 public:
  Stream();

  [[nodiscard]] cudaStream_t get() const { return handle_.get(); }
  void synchronize() const;

 private:
  Owned<cudaStream_t, cudaStreamDestroy> handle_;
};

class Event {
 public:
  Event();

  void record(const Stream& stream);
  /// Waits until the device has reached this event.
  [[nodiscard]] double ns_since(const Event& start) const;

 private:
  Owned<cudaEvent_t, cudaEventDestroy> handle_;
};

}  // namespace tensorbench::gpu
