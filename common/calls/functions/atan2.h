// atan2 in f64, within 2 ULP.
//
// With t the lesser of |x| and |y| over the greater, the angle is 0, pi/2 or pi, plus or minus
// atan t = t + t z P(z), z = t^2. P is fitted over all of [0, 1] by the method in sin.h, to within
// 2^-57. It is long, but it needs neither a second division nor a branch.
#if HAS_F64

DEVICE_TABLE double atan_polynomial[20] = {
    -0x1.555555555551dp-2, 0x1.9999999994b2ap-3,  -0x1.249249235b8ddp-3,  0x1.c71c7177f1d86p-4,
    -0x1.745d112838a0ep-4, 0x1.3b1360a94707cp-4,  -0x1.110e21d2aa6f8p-4,  0x1.e1b97f3da4f64p-5,
    -0x1.ae55096997cb9p-5, 0x1.82bb6365a8f4dp-5,  -0x1.5952abd1e9b9ep-5,  0x1.2b8aa9f506f5cp-5,
    -0x1.e7f86ec5a95ebp-6, 0x1.65cb8622058a2p-6,  -0x1.c2ff51fdfd16cp-7,  0x1.d14dfd9d85a16p-8,
    -0x1.73a83b984ef2fp-9, 0x1.aac07ebff3d86p-11, -0x1.37417a0ff51ecp-13, 0x1.af3c2a9a965ccp-17};

// By octant: the nearest axis's angle in two parts, and the sign of atan t.
DEVICE_TABLE double atan2_octants[4][3] = {{0, 0, 1},
                                           {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -1},
                                           {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -1},
                                           {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, 1}};

// Four neighbouring terms of P, in Estrin's order.
DEVICE_FUNCTION double atan_terms(int first, double z, double z2) {
  return fma(fma(atan_polynomial[first + 3], z, atan_polynomial[first + 2]), z2,
             fma(atan_polynomial[first + 1], z, atan_polynomial[first]));
}

DEVICE_FUNCTION double portable_atan2(double y, double x) {
  const double across = fabs(x);
  const double up = fabs(y);
  double t = (across < up ? across : up) / (up > across ? up : across);
  if (!(t <= 1)) {
    if (isnan(x) || isnan(y)) {
      return x + y;
    }
    t = across == 0 ? 0 : 1;  // Two zeros lie on the x axis, and two infinities on a diagonal.
  }
  const uint octant = (uint)(as_ulong(x) >> 63) * 2 + (up > across ? 1 : 0);
  const double z = t * t;
  const double z2 = z * z;
  const double z4 = z2 * z2;
  const double z8 = z4 * z4;
  const double upper =
      fma(atan_terms(16, z, z2), z8, fma(atan_terms(12, z, z2), z4, atan_terms(8, z, z2)));
  const double p = fma(upper, z8, fma(atan_terms(4, z, z2), z4, atan_terms(0, z, z2)));
  const double lead = t * atan2_octants[octant][2];
  return copysign(fma(lead * z, p, atan2_octants[octant][1]) + lead + atan2_octants[octant][0], y);
}

#endif
