// Sums over a whole tensor. Each work-group leaves a partial sum, and these are added in a fixed
// order, so a result does not depend on scheduling.

#define TERM(load, i) (products ? load(a, i) * load(b, i) : load(a, i))
#define WIDE_TERM(i) TERM(load_wide, i)

INLINE real sum_own_part(const global stored* a, const global stored* b, bool products, long size) {
  const long count = size / WIDE;
  const long first = FIRST(count), end = END(count);
  wide sums[4] = {(wide)0, (wide)0, (wide)0, (wide)0};
  ACCUMULATE(sums, WIDE_TERM, first, end);
  const wide lanes = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  real sum = FOLD(WIDE)(ADD, lanes);
  if (get_global_id(0) == 0) {
    for (long i = count * WIDE; i < size; ++i) {
      sum += TERM(load_real, i);
    }
  }
  return sum;
}

INLINE void write_total(const global real* partials, long count, long divisor, global stored* out,
                        local real* shared) {
  real sum = 0;
  for (long i = get_local_id(0); i < count; i += GROUP_SIZE) {
    sum += partials[i];
  }
  sum = team_reduce(sum, false, GROUP_SIZE, shared);
  if (get_local_id(0) == 0) {
    store_real(divisor == 1 ? sum : sum / (real)divisor, out, 0);
  }
}

// True in the last work-group to call it, which then sees what the others wrote. That saves a CPU
// device a second launch. OpenCL 1.2 gives a GPU no such guarantee.
INLINE bool finished_last(global uint* finished) {
#if CPU_SHAPE
  if (__atomic_add_fetch(finished, 1, __ATOMIC_ACQ_REL) == get_num_groups(0)) {
    *finished = 0;
    return true;
  }
#endif
  return false;
}

#define REDUCTION(name, products)                                                                \
  KERNEL name(const global stored* a, const global stored* b, long size, long divisor,           \
              global real* partials, global uint* finished, global stored* out) {                \
    local real shared[GROUP_SIZE];                                                               \
    const real sum = team_reduce(sum_own_part(a, b, products, size), false, GROUP_SIZE, shared); \
    if (get_local_id(0) == 0) {                                                                  \
      partials[get_group_id(0)] = sum;                                                           \
    }                                                                                            \
    if (CPU_SHAPE && finished_last(finished)) {                                                  \
      write_total(partials, get_num_groups(0), divisor, out, shared);                            \
    }                                                                                            \
  }

REDUCTION(sum_elements, false)
REDUCTION(sum_products, true)

// The GPU shape's second launch, of one work-group.
KERNEL sum_partials(const global real* partials, long count, long divisor, global stored* out) {
  local real shared[GROUP_SIZE];
  write_total(partials, count, divisor, out, shared);
}
