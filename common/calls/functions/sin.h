// sin in f64 and f32, within 2 ULP for every argument.
//
// Write x = k pi/2 + r with |r| <= pi/4. By k mod 4, sin x is sin r, cos r, -sin r or -cos r. All
// four are b + b z P(z) with z = r^2, where b is r, 1, -r or -1. So a table row chooses between
// them, and the threads of a warp do not diverge.
//
// Each P is a least-squares fit of the result's relative error at 200 Chebyshev nodes, made in
// 90-digit arithmetic. The coefficients were rounded one at a time from the lowest, and the rest
// fitted again after each. The fits are within 2^-62 in f64 and 2^-32 in f32, a little past pi/4.

// A word of zeros, then floor(2^1216 * 2/pi). Pi is from Machin's formula in 1600-bit integers.
DEVICE_TABLE ulong two_over_pi_words[20] = {
    0x0000000000000000UL, 0xa2f9836e4e441529UL, 0xfc2757d1f534ddc0UL, 0xdb6295993c439041UL,
    0xfe5163abdebbc561UL, 0xb7246e3a424dd2e0UL, 0x06492eea09d1921cUL, 0xfe1deb1cb129a73eUL,
    0xe88235f52ebb4484UL, 0xe99c7026b45f7e41UL, 0x3991d639835339f4UL, 0x9c845f8bbdf9283bUL,
    0x1ff897ffde05980fUL, 0xef2f118b5a0a6d1fUL, 0x6d367ecf27cb09b7UL, 0x4f463f669e5fea2dUL,
    0x7527bac7ebe5f17bUL, 0x3d0739f78a5292eaUL, 0x6bfb5fb11f8d5d08UL, 0x56033046fc7b6babUL};

// Word `word` of (2^exponent * 2/pi) mod 4, in fixed point with two integer bits. Times an integer
// mantissa, the bits above these would add only whole turns.
DEVICE_FUNCTION ulong two_over_pi_word(int exponent, int word) {
  const uint position = (uint)(exponent + 62 + 64 * word);
  const uint shift = position % 64;
  return two_over_pi_words[position / 64] << shift |
         two_over_pi_words[position / 64 + 1] >> 1 >> (63 - shift);
}

// The integer nearest to a fixed-point number with two integer bits, mod 4.
DEVICE_FUNCTION uint nearest_quadrant(ulong fixed) { return (uint)((fixed + (1UL << 61)) >> 62); }

// By k mod 2, P's coefficients.
DEVICE_TABLE float sinf_polynomials[2][4] = {
    {-0x1.555556p-3f, 0x1.111164p-7f, -0x1.a04826p-13f, 0x1.77c25cp-19f},
    {-0x1p-1f, 0x1.55554ap-5f, -0x1.6c0c1ep-10f, 0x1.99e334p-16f}};
// By k mod 4, the slope and the offset that make b from r.
DEVICE_TABLE float sinf_leads[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

DEVICE_FUNCTION float portable_sinf(float x) {
  // Each part of pi/2 is what the earlier ones left, rounded.
  const float half_pi_1 = 0x1.921fb6p+0f;
  const float half_pi_2 = -0x1.777a5cp-25f;
  const float half_pi_3 = -0x1.ee59dap-50f;
  if (fabs(x) < 0x1p-12f) {
    return x;  // Keeps the sign of zero, and keeps subnormals out of the arithmetic.
  }
  float r;
  uint k;
  if (fabs(x) < 0x1p16f) {
    // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low bits.
    const float shifted = fma(x, 0x1.45f306p-1f, 0x1.8p23f);
    const float minus_k = 0x1.8p23f - shifted;
    k = as_uint(shifted);
    r = fma(minus_k, half_pi_3, fma(minus_k, half_pi_2, fma(minus_k, half_pi_1, x)));
  } else {
    const uint bits = as_uint(x);
    const int exponent = (int)(bits >> 23 & 0xff) - 150;
    if (exponent == 0xff - 150) {
      return x * 0.0f;  // NaN, from an infinity or a NaN.
    }
    const ulong mantissa = (bits & 0x7fffff) | 0x800000;
    const ulong quadrants =
        mantissa * two_over_pi_word(exponent, 0) + mul_hi(mantissa, two_over_pi_word(exponent, 1));
    k = nearest_quadrant(quadrants) + (bits >> 31) * 2;
    // The signed fraction, in three pieces that a float holds exactly. Up to 30 bits cancel.
    const long fraction = (long)(quadrants << 2);
    const float top = (float)(int)(fraction >> 42) * 0x1p-22f;
    const float middle = (float)(int)(fraction >> 21 & 0x1fffff) * 0x1p-43f;
    const float head = top + middle;
    const float tail = (top - head) + middle + (float)(int)(fraction & 0x1fffff) * 0x1p-64f;
    r = fma(head, half_pi_1, fma(tail, half_pi_1, head * half_pi_2));
  }
  const float z = r * r;
  const float p = fma(fma(sinf_polynomials[k % 2][3], z, sinf_polynomials[k % 2][2]), z * z,
                      fma(sinf_polynomials[k % 2][1], z, sinf_polynomials[k % 2][0]));
  const float b = fma(r, sinf_leads[k % 4][0], sinf_leads[k % 4][1]);
  return fma(b * z, p, b);
}

#if HAS_F64

DEVICE_TABLE double sin_polynomials[2][7] = {
    {-0x1.5555555555555p-3, 0x1.111111111108bp-7, -0x1.a01a01a006de6p-13, 0x1.71de3a4029304p-19,
     -0x1.ae643d62681d2p-26, 0x1.6114bf1e52dcbp-33, -0x1.a56bb242cca53p-41},
    {-0x1p-1, 0x1.555555555554ap-5, -0x1.6c16c16c14e2fp-10, 0x1.a01a019c6413dp-16,
     -0x1.27e4f7d4a9416p-22, 0x1.1ee9c94160166p-29, -0x1.8f9d56e651234p-37}};
DEVICE_TABLE double sin_leads[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// Two neighbouring terms of P. Pairs are independent, so their latencies overlap.
DEVICE_FUNCTION double sin_terms(uint k, int first, double z) {
  return fma(sin_polynomials[k % 2][first + 1], z, sin_polynomials[k % 2][first]);
}

DEVICE_FUNCTION double portable_sin(double x) {
  const double half_pi_1 = 0x1.921fb54442d18p+0;
  const double half_pi_2 = 0x1.1a62633145c07p-54;
  const double half_pi_3 = -0x1.f1976b7ed8fbcp-110;
  if (fabs(x) < 0x1p-26) {
    return x;
  }
  double r;
  uint k;
  if (fabs(x) < 0x1p40) {
    const double shifted = fma(x, 0x1.45f306dc9c883p-1, 0x1.8p52);
    const double minus_k = 0x1.8p52 - shifted;
    k = (uint)as_ulong(shifted);
    r = fma(minus_k, half_pi_3, fma(minus_k, half_pi_2, fma(minus_k, half_pi_1, x)));
  } else {
    const ulong bits = as_ulong(x);
    const int exponent = (int)(bits >> 52 & 0x7ff) - 1075;
    if (exponent == 0x7ff - 1075) {
      return x * 0.0;
    }
    // Up to 62 bits cancel, so keep 126 of the fraction.
    const ulong mantissa = (bits & ((1UL << 52) - 1)) | 1UL << 52;
    const ulong second_word = two_over_pi_word(exponent, 1);
    const ulong from_third = mul_hi(mantissa, two_over_pi_word(exponent, 2));
    const ulong low = mantissa * second_word + from_third;
    const ulong high = mantissa * two_over_pi_word(exponent, 0) + mul_hi(mantissa, second_word) +
                       (low < from_third ? 1 : 0);
    k = nearest_quadrant(high) + (uint)(bits >> 63) * 2;
    const double top = (double)((long)(high << 2) >> 22) * 0x1p-42;
    const double middle = (double)(long)((high & 0xfffff) << 22 | low >> 42) * 0x1p-84;
    const double head = top + middle;
    const double tail = (top - head) + middle + (double)(long)(low & ((1UL << 42) - 1)) * 0x1p-126;
    r = fma(head, half_pi_1, fma(tail, half_pi_1, head * half_pi_2));
  }
  const double z = r * r;
  const double z2 = z * z;
  const double p = fma(fma(sin_polynomials[k % 2][6], z2, sin_terms(k, 4, z)), z2 * z2,
                       fma(sin_terms(k, 2, z), z2, sin_terms(k, 0, z)));
  const double b = fma(r, sin_leads[k % 4][0], sin_leads[k % 4][1]);
  return fma(b * z, p, b);
}

#endif
