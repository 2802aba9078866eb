// What the CPU shape and the GPU shape of every kernel differ in. The host defines CPU_SHAPE as 1
// or 0, and GROUP_SIZE, which is 1 in the CPU shape and otherwise a power of two.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

#if CPU_SHAPE

// A work-item is a thread's task: it takes one contiguous part, which prefetchers can follow.
#define FIRST(count) ((long)get_global_id(0) * (count) / (long)get_global_size(0))
#define END(count) (((long)get_global_id(0) + 1) * (count) / (long)get_global_size(0))
#define STEP 1L

// A streaming store does not read the cache line that it overwrites. Without `volatile`, the
// compiler merges the two stores and drops the hint.
#define STORE(type, value, to, stream)                      \
  if (stream) {                                             \
    __builtin_nontemporal_store(value, (global type*)(to)); \
  } else {                                                  \
    *(volatile global type*)(to) = value;                   \
  }

#else

// Neighbouring work-items take neighbouring addresses, so that their accesses coalesce.
#define FIRST(count) ((long)get_global_id(0))
#define END(count) (count)
#define STEP ((long)get_global_size(0))

#define STORE(type, value, to, stream) *(global type*)(to) = value

#endif

// Shares the indices below `count` among the work-items.
#define FOR_EACH(i, count) for (long i = FIRST(count), end_##i = END(count); i < end_##i; i += STEP)

// Adds term(i) to `sums`, an array of four, for this work-item's indices. Four at a time keeps more
// loads in flight. A CPU takes them from four distant places, each with a prefetch stream of its
// own; the gap is odd, so that they fall into different cache sets.
#define ACCUMULATE(sums, term, first, end)                                    \
  {                                                                           \
    const long gap = CPU_SHAPE ? max(((end - first) / 4 - 1) | 1, 0L) : STEP; \
    const long stop = CPU_SHAPE ? first + gap : end - 3 * gap;                \
    long i = first;                                                           \
    for (; i < stop; i += CPU_SHAPE ? 1 : 4 * gap) {                          \
      sums[0] += term(i);                                                     \
      sums[1] += term(i + gap);                                               \
      sums[2] += term(i + 2 * gap);                                           \
      sums[3] += term(i + 3 * gap);                                           \
    }                                                                         \
    for (i += CPU_SHAPE ? 3 * gap : 0; i < end; i += STEP) {                  \
      sums[0] += term(i);                                                     \
    }                                                                         \
  }
