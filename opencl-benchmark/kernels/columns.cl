// The column sums of each of `slabs` bands of rows, as a matrix of `slabs` rows. With more than one
// slab, a second launch sums that matrix.

#if CPU_SHAPE

#define EIGHT_ROWS(at)                                                                            \
  (((at(from + c) + at(from + cols + c)) + (at(from + 2 * cols + c) + at(from + 3 * cols + c))) + \
   ((at(from + 4 * cols + c) + at(from + 5 * cols + c)) +                                         \
    (at(from + 6 * cols + c) + at(from + 7 * cols + c))))

// Memory is read in order, eight rows for each visit to the running sums.
KERNEL sum_cols(INPUT a, long rows, long cols, long slabs, global real* restrict out) {
  FOR_EACH(slab, slabs) {
    global real* to = out + slab * cols;
    for (long c = 0; c < cols; ++c) {
      to[c] = 0;
    }
    const global real* from = a + slab * rows / slabs * cols;
    const global real* end = a + (slab + 1) * rows / slabs * cols;
    for (; end - from >= 8 * cols; from += 8 * cols) {
      FOR_STRIPS(c, cols) { strip_at(to + c) += EIGHT_ROWS(strip_at); }
      FOR_REST(c, cols) { to[c] += EIGHT_ROWS(*); }
    }
    for (; from < end; from += cols) {
      FOR_STRIPS(c, cols) { strip_at(to + c) += strip_at(from + c); }
      FOR_REST(c, cols) { to[c] += from[c]; }
    }
  }
}

#else

// The slabs' rows are interleaved, so accesses coalesce even where rows are short.
KERNEL sum_cols(INPUT a, long rows, long cols, long slabs, global real* restrict out) {
  const long stride = slabs * cols, size = rows * cols;
  FOR_EACH(first, stride) {
    real s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    long i = first;
    for (; i + 3 * stride < size; i += 4 * stride) {
      s0 += a[i];
      s1 += a[i + stride];
      s2 += a[i + 2 * stride];
      s3 += a[i + 3 * stride];
    }
    for (; i < size; i += stride) {
      s0 += a[i];
    }
    out[first] = (s0 + s1) + (s2 + s3);
  }
}

#endif
