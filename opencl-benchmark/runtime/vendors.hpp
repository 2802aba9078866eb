// Tells the OpenCL loader which drivers to load.
//
// A conda environment and an install each bring a loader, a PoCL, and a folder of drivers in which
// a subfolder leads to the system's. The loader would open them all. But two PoCLs in one process
// take each other's device modules, whose names are the same, and corrupt the heap.
#pragma once

#include <filesystem>

namespace tensorbench::opencl {

/// The subfolder of `own` that has a second PoCL which loads, so that it runs alone; else `own`.
std::filesystem::path folder_with_one_pocl(const std::filesystem::path& own);

/// Call before the first OpenCL call. Leaves a system's loader, and the user's choice, alone.
void select_vendors();

}  // namespace tensorbench::opencl
