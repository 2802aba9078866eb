// How a benchmark program was compiled. The harness is compiled apart, and with other flags.
#pragma once

// The x86 extensions that a program may be compiled for: the compiler's macro, then the name that
// __builtin_cpu_supports knows. Later ones are wider.
#define TENSORBENCH_X86_EXTENSIONS(X) \
  X(__BMI2__, "bmi2")                 \
  X(__FMA__, "fma")                   \
  X(__GFNI__, "gfni")                 \
  X(__AVX512VL__, "avx512vl")         \
  X(__AVX512BW__, "avx512bw")         \
  X(__AVX512DQ__, "avx512dq")         \
  X(__AVX512VBMI__, "avx512vbmi")     \
  X(__AVX512VBMI2__, "avx512vbmi2")   \
  X(__AVX512VNNI__, "avx512vnni")     \
  X(__AVX512BF16__, "avx512bf16")     \
  X(__SSE2__, "sse2")                 \
  X(__SSE4_2__, "sse4.2")             \
  X(__AVX__, "avx")                   \
  X(__AVX2__, "avx2")                 \
  X(__AVX512F__, "avx512f")

namespace tensorbench::detail {

/// Plain data, so that it can be read before any of the program's own code runs.
struct BuildInfo {
  const char* compiler;
  const char* flags;
  const char* build_type;
  bool optimized;
  bool assertions;
  bool fast_math;
  const char* arm_simd;
  bool x86_extensions[16];  ///< In the order of TENSORBENCH_X86_EXTENSIONS.
};

extern const BuildInfo build_info;

}  // namespace tensorbench::detail
