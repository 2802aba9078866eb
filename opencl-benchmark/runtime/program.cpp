#include "runtime/program.hpp"

#include <stdexcept>

namespace tensorbench::opencl {
namespace {

std::string build_log(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size),
        "clGetProgramBuildInfo");
  std::string log(size, '\0');
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr),
        "clGetProgramBuildInfo");
  log.erase(log.find_last_not_of('\0') + 1);
  return log;
}

}  // namespace

Kernel::Kernel(Session& session, cl_program program, const char* name)
    : session_(&session),
      kernel_(create("clCreateKernel of " + std::string(name), clCreateKernel, program, name)),
      name_(name) {}

void Kernel::set(cl_uint index, const Buffer& buffer) {
  cl_mem memory = buffer.get();
  set_bytes(index, sizeof(cl_mem), static_cast<const void*>(&memory));
}

void Kernel::set_bytes(cl_uint index, std::size_t size, const void* value) {
  // The message is put together only on failure, since this is timed.
  if (const cl_int status = clSetKernelArg(kernel_.get(), index, size, value)) {
    check(status, "clSetKernelArg " + std::to_string(index) + " of " + name_);
  }
}

void Kernel::enqueue(Grid grid) {
  const std::size_t items = grid.groups * grid.group_size;
  if (const cl_int status =
          clEnqueueNDRangeKernel(session_->queue(), kernel_.get(), 1, nullptr, &items,
                                 &grid.group_size, 0, nullptr, session_->next_event())) {
    check(status, "clEnqueueNDRangeKernel of " + name_);
  }
}

Program::Program(Session& session, const std::vector<std::string_view>& sources,
                 const std::string& options)
    : session_(&session) {
  std::string text;
  for (const std::string_view source : sources) {
    text.append(source).push_back('\n');
  }
  const char* start = text.c_str();
  program_.reset(create("clCreateProgramWithSource", clCreateProgramWithSource, session.context(),
                        1, &start, nullptr));
  cl_device_id device = session.device().id;
  const cl_int status =
      clBuildProgram(program_.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw std::runtime_error("clBuildProgram failed:\n" + build_log(program_.get(), device));
  }
  check(status, "clBuildProgram");
}

}  // namespace tensorbench::opencl
