#include "runtime/vendors.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace tensorbench::opencl {
namespace {

namespace fs = std::filesystem;

/// The PoCL libraries that the `.icd` files of a folder name. None if it is no readable folder.
std::vector<std::string> pocl_libraries(const fs::path& folder) {
  std::vector<std::string> libraries;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
    std::string library;
    if (file.extension() == ".icd" && std::getline(std::ifstream(file), library) &&
        fs::path(library).filename().string().starts_with("libpocl")) {
      libraries.push_back(library);
    }
  }
  return libraries;
}

/// A removed package can leave its `.icd` file behind. What loads stays, for the loader to use.
bool library_loads(const std::string& library) {
  return dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

/// `etc/OpenCL/vendors` of the prefix that the loader came from. Empty if there is none.
fs::path vendors_beside_loader() {
  void* loader = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
  std::array<char, PATH_MAX> origin{};
  if (loader == nullptr || dlinfo(loader, RTLD_DI_ORIGIN, origin.data()) != 0) {
    return {};
  }
  std::error_code missing;
  return fs::canonical(fs::path(origin.data()) / "../etc/OpenCL/vendors", missing);
}

}  // namespace

fs::path folder_with_one_pocl(const fs::path& own) {
  if (pocl_libraries(own).empty()) {
    return own;
  }
  for (const fs::path& entry : fs::directory_iterator(own)) {
    if (std::ranges::any_of(pocl_libraries(entry), library_loads)) {
      return entry;
    }
  }
  return own;
}

void select_vendors() {
  if (std::getenv("OPENCL_VENDOR_PATH") != nullptr) {
    return;
  }
  const fs::path own = vendors_beside_loader();
  if (!own.empty()) {
    // The loader looks in this folder for a bare file name in OCL_ICD_VENDORS.
    const char* choice = std::getenv("OCL_ICD_VENDORS");
    const bool chosen = choice != nullptr && *choice != '\0';
    setenv("OPENCL_VENDOR_PATH", (chosen ? own : folder_with_one_pocl(own)).c_str(), 0);
  }
}

}  // namespace tensorbench::opencl
