#include "harness/build.hpp"

#include <cstdio>
#include <cstdlib>

namespace tensorbench {
namespace {

#define TENSORBENCH_NAME(macro, name) name,
constexpr const char* x86_extension_names[] = {TENSORBENCH_X86_EXTENSIONS(TENSORBENCH_NAME)};
#undef TENSORBENCH_NAME

#ifdef __x86_64__
/// Runs before the program's static initializers, which may already use the missing instructions.
[[gnu::constructor(101)]] void refuse_lesser_cpu() {
  __builtin_cpu_init();
#define TENSORBENCH_PRESENT(macro, name) __builtin_cpu_supports(name) != 0,
  const bool present[] = {TENSORBENCH_X86_EXTENSIONS(TENSORBENCH_PRESENT)};
#undef TENSORBENCH_PRESENT
  for (std::size_t index = sizeof present; index-- > 0;) {
    if (detail::build_info.x86_extensions[index] && !present[index]) {
      std::fprintf(stderr,
                   "error: this program was built for a CPU with %s, which this one lacks. Build "
                   "it on this machine, or with --portable.\n",
                   x86_extension_names[index]);
      std::_Exit(1);
    }
  }
}
#endif

}  // namespace

std::map<std::string, std::string> build_details(const detail::BuildInfo& build) {
  std::string simd = build.arm_simd;
  for (std::size_t index = 0; index < std::size(x86_extension_names); ++index) {
    if (build.x86_extensions[index]) {
      simd = x86_extension_names[index];
    }
  }
  return {{"compiler", build.compiler},
          {"flags", build.flags},
          {"build_type", build.build_type},
          {"simd", simd},
          {"catch2", TENSORBENCH_CATCH2_VERSION}};
}

std::vector<std::string> build_warnings(const detail::BuildInfo& build) {
  std::vector<std::string> warnings;
  if (!build.optimized) {
    warnings.emplace_back("this is a debug build, without optimization: its times mean nothing");
  } else if (build.assertions) {
    warnings.emplace_back("built without NDEBUG: the library's assertions are timed too");
  }
  if (build.fast_math) {
    warnings.emplace_back("built with fast-math, which changes what the library computes");
  }
  return warnings;
}

}  // namespace tensorbench
