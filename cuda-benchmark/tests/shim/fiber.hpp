// A stack of its own on which code can pause. A block's threads are fibers of one OS thread.
#pragma once

#include <cstddef>

namespace shim {

class Fiber {
 public:
  /// The stack that is already running.
  Fiber() = default;
  /// `body` starts when the fiber is first switched to, and never returns.
  explicit Fiber(void (*body)());
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  /// Pauses this fiber, which is the running one, until another switches back to it.
  void switch_to(Fiber& next);

 private:
  [[noreturn]] void enter();
  static void start();
  static void finish_switch(void* fake_stack);

  void (*body_)() = nullptr;  ///< Null once it has started.
  void* mapping_ = nullptr;
  const void* stack_ = nullptr;
  std::size_t stack_bytes_ = 0;
  void* paused_at_[5] = {};
};

}  // namespace shim
