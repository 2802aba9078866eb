#include "adapters/clblast_binaries.hpp"

#include <CL/cl.h>
#include <dlfcn.h>

#include <algorithm>

namespace {
bool binaries_withheld = false;
}  // namespace

void tensorbench::opencl::withhold_program_binaries() { binaries_withheld = true; }

// CLBlast's calls bind to the program's definition rather than to the OpenCL loader's.
extern "C" cl_int clGetProgramInfo(cl_program program, cl_program_info property, std::size_t size,
                                   void* value, std::size_t* size_needed) {
  if (binaries_withheld && value != nullptr && size_needed == nullptr) {
    if (property == CL_PROGRAM_BINARY_SIZES) {
      // Not 0, which CLBlast does not expect.
      std::fill_n(static_cast<std::size_t*>(value), size / sizeof(std::size_t), 1);
      return CL_SUCCESS;
    }
    if (property == CL_PROGRAM_BINARIES) {
      return CL_SUCCESS;
    }
  }
  static const auto from_loader =
      reinterpret_cast<decltype(&clGetProgramInfo)>(dlsym(RTLD_NEXT, "clGetProgramInfo"));
  return from_loader(program, property, size, value, size_needed);
}
