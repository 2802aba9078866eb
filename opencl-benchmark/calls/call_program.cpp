#include "calls/call_program.hpp"

#include <tensorbench/embedded.hpp>

#include "call_function_files.hpp"

namespace tensorbench::opencl {
namespace {

/// The narrowest scope is the nearest to the processor's own clock.
Clock standard_clock(const DeviceInfo& device) {
  // CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR and its bits, which headers before 2024 lack.
  const auto scopes = device_property<cl_bitfield>(device.id, 0x1076);
  const char* scope = "DEVICE";
  if (scopes & 4) {
    scope = "SUB_GROUP";
  } else if (scopes & 2) {
    scope = "WORK_GROUP";
  }
  return {std::string("-cl-std=CL3.0 -DCOUNTER_") + scope,
          device.is_cpu() ? "cl_khr_kernel_clock (reference cycles)"
                          : "cl_khr_kernel_clock (device ticks)"};
}

std::string kernel_line(const calls::Function& function) {
  const char* types = function.dtype == DType::f32 ? "float, uint" : "int, uint";
  return "TIMED_KERNEL(" + function.kernel_name() + ", " +
         (function.dtype == DType::f64 ? "double, ulong" : types) + ", " +
         std::string(function.expression) + ")\n";
}

}  // namespace

std::vector<Clock> candidate_clocks(const DeviceInfo& device) {
  std::vector<Clock> clocks;
  if (device.has_extension("cl_khr_kernel_clock")) {
    clocks.push_back(standard_clock(device));
  }
  if (device.has_extension("cl_nv_device_attribute_query")) {
    clocks.push_back({"-DCOUNTER_PTX", "PTX clock64 (SM cycles)"});
  }
#ifndef __x86_64__
  if (device.is_cpu()) {
    return clocks;  // Elsewhere, Linux may end a process that reads the cycle counter.
  }
#endif
  clocks.push_back({"-DCOUNTER_COMPILER", device.is_cpu()
                                              ? "__builtin_readcyclecounter (reference cycles)"
                                              : "__builtin_readcyclecounter (device cycles)"});
  return clocks;
}

Clock event_clock() { return {"", "estimate from event times (at the top clock rate)"}; }

Program build_call_program(Session& session, const std::vector<calls::Function>& functions,
                           const Clock& clock) {
  const bool has_f64 = session.computes_in(DType::f64);
  std::string text(embedded_file("dialect.h"));
  const auto append_file = [&](const std::string& name) {
    text.append("\n#line 1 \"" + name + "\"\n").append(embedded_file(name));
  };
  for (const char* name : call_function_files) {
    append_file(name);
  }
  append_file("calls/timed_call.cl");
  for (const calls::Function& function : functions) {
    if (has_f64 || function.dtype != DType::f64) {
      text += kernel_line(function);
    }
  }
  return {session, {text}, clock.options + (has_f64 ? " -DHAS_F64=1" : " -DHAS_F64=0")};
}

}  // namespace tensorbench::opencl
