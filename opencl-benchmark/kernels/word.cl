// A transpose moves bits, so one kernel serves every type of a size, on any device. The host
// defines WORD, an unsigned type of WORD_BYTES, and CONJUGATES.

typedef WORD word;

// The bits to flip: the sign of a complex number's imaginary part.
#if !CONJUGATES
#define CONJUGATE ((word)0)
#elif WORD_BYTES == 8
#define CONJUGATE as_ulong((uint2)(0, 1U << 31))
#else
#define CONJUGATE ((ulong2)(0, 1UL << 63))
#endif
