// Spares PoCL from compiling the CLBlast kernels that never run.
//
// After each build, CLBlast asks for the program's binary, to reuse it in other contexts. To
// answer, PoCL generates code for every kernel in the program, which takes most of a minute over
// all the routines here. This process has one context, so the binary is never read.
#pragma once

namespace tensorbench::opencl {

/// From now on, a request for a program's binary gets one placeholder byte. Kernels are still
/// compiled when they first run, to the same code.
void withhold_program_binaries();

}  // namespace tensorbench::opencl
