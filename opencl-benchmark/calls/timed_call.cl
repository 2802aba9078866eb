// The timed kernel. The host chooses the counter, and adds a TIMED_KERNEL line for each function.

#if defined(COUNTER_SUB_GROUP)
#define read_counter clock_read_sub_group
#elif defined(COUNTER_WORK_GROUP)
#define read_counter clock_read_work_group
#elif defined(COUNTER_DEVICE)
#define read_counter clock_read_device
#else
DEVICE_FUNCTION ulong read_counter(void) {
  ulong count = 0;
#if defined(COUNTER_PTX)
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(count) : : "memory");
#elif defined(COUNTER_COMPILER)
  count = __builtin_readcyclecounter();
#endif
  return count;
}
#endif

// A CPU starts work early, past a counter read or a predicted branch, unless it is told to wait.
DEVICE_FUNCTION void drain(void) {
#if defined(__x86_64__)
  __builtin_ia32_lfence();
#elif defined(__aarch64__)
  __builtin_arm_isb(15);
#endif
}

// Earlier stores must not be left to stall the timed loop.
DEVICE_FUNCTION void fence(void) {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#if defined(__x86_64__)
  __builtin_ia32_mfence();
#endif
}

// Keeps a real in a floating-point register. Without it, a CPU's baseline would skip the moves
// between register files that every call pays for.
#if defined(__x86_64__)
#define PIN_REAL(value) __asm__("" : "+x"(value))
#elif defined(__aarch64__)
#define PIN_REAL(value) __asm__("" : "+w"(value))
#else
#define PIN_REAL(value)
#endif
#define PIN_double PIN_REAL
#define PIN_float PIN_REAL
#define PIN_int(value)

#define BY_API(for_cuda, for_opencl) for_opencl

// `zero` is 0, which the compiler cannot know. Through `link`, the first call depends on the first
// counter read and each later call on the result before it, so calls neither move nor overlap.
// The loops' lengths seem to vary by thread too: PoCL interleaves the threads in a loop whose
// length they share, and each would then count the time of all.
#define TIMED_KERNEL(name, type, bits, expression)                                             \
  __kernel void name(__global const bits* xs, __global const bits* ys, __global type* results, \
                     __global ulong* cycles, int n, int passes, uint thread_stride, uint step, \
                     uint zero) {                                                              \
    const uint thread = get_local_id(0);                                                       \
    uint at = thread * thread_stride;                                                          \
    n += thread & zero;                                                                        \
    passes += thread & zero;                                                                   \
    _Pragma("unroll 1") for (int pass = 0; pass < passes; ++pass) {                            \
      fence();                                                                                 \
      drain();                                                                                 \
      const ulong start = read_counter();                                                      \
      drain();                                                                                 \
      bits link = (uint)start & zero;                                                          \
      _Pragma("unroll 1") for (int i = 0; i < n; ++i, at += step) {                            \
        const bits y_bits = ys[at];                                                            \
        type x = as_##type(xs[at] ^ link);                                                     \
        type y = as_##type(y_bits ^ link);                                                     \
        PIN_##type(x);                                                                         \
        PIN_##type(y);                                                                         \
        type result = expression;                                                              \
        PIN_##type(result);                                                                    \
        results[at] = result;                                                                  \
        link = (as_##bits(result) ^ y_bits) & zero;                                            \
        drain();                                                                               \
      }                                                                                        \
      const ulong stop = read_counter();                                                       \
      mem_fence(CLK_GLOBAL_MEM_FENCE);                                                         \
      cycles[pass * get_local_size(0) + thread] = stop - start + link;                         \
    }                                                                                          \
  }
