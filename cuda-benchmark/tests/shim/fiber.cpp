#include "tests/shim/fiber.hpp"

#include <sanitizer/common_interface_defs.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <cstdlib>
#include <new>
#include <utility>

// Null in a build without AddressSanitizer.
#pragma weak __sanitizer_start_switch_fiber
#pragma weak __sanitizer_finish_switch_fiber

namespace shim {
namespace {

constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::size_t usable_bytes = 128 << 10;

Fiber* leaving = nullptr;
Fiber* entering = nullptr;

}  // namespace

Fiber::Fiber(void (*body)())
    : body_(body),
      mapping_(mmap(nullptr, guard_bytes + usable_bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      stack_bytes_(usable_bytes) {
  if (mapping_ == MAP_FAILED || mprotect(mapping_, guard_bytes, PROT_NONE) != 0) {
    throw std::bad_alloc();
  }
  stack_ = static_cast<char*>(mapping_) + guard_bytes;
}

Fiber::~Fiber() {
  if (mapping_ != nullptr) {
    munmap(mapping_, guard_bytes + usable_bytes);
  }
}

// The built-in jumps make no system call, as swapcontext would. Instrumented, they would make
// AddressSanitizer forget the paused stack's red zones.
[[gnu::noinline, gnu::no_sanitize_address]] void Fiber::switch_to(Fiber& next) {
  void* fake_stack = nullptr;
  leaving = this;
  entering = &next;
  if (__builtin_setjmp(paused_at_) == 0) {
    if (&__sanitizer_start_switch_fiber != nullptr) {
      __sanitizer_start_switch_fiber(&fake_stack, next.stack_, next.stack_bytes_);
    }
    next.enter();
  }
  finish_switch(fake_stack);
}

[[gnu::noinline, gnu::no_sanitize_address]] void Fiber::enter() {
  if (body_ == nullptr) {
    __builtin_longjmp(paused_at_, 1);
  }
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = const_cast<void*>(stack_);
  context.uc_stack.ss_size = stack_bytes_;
  makecontext(&context, start, 0);
  setcontext(&context);
  std::abort();
}

void Fiber::start() {
  finish_switch(nullptr);
  std::exchange(entering->body_, nullptr)();
}

void Fiber::finish_switch(void* fake_stack) {
  if (&__sanitizer_finish_switch_fiber != nullptr) {
    __sanitizer_finish_switch_fiber(fake_stack, &leaving->stack_, &leaving->stack_bytes_);
  }
}

}  // namespace shim
