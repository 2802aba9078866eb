cmake_minimum_required(VERSION 3.22)
project(cuda_benchmark LANGUAGES CXX)

include(../common/cmake/tensorbench.cmake)
include(cmake/toolkit.cmake)

set(runtime_sources runtime/buffer.cpp runtime/device.cpp runtime/handles.cpp runtime/status.cpp)

if(cuda_missing_reason)
  tensorbench_add_missing_benchmark(cuda "${cuda_missing_reason}")
else()
  tensorbench_add_benchmark(cuda SOURCES main.cpp ${runtime_sources} LIBRARIES CUDA::cudart_static)
  tensorbench_configure_cuda(cuda_benchmark)
endif()

# With no toolkit, cuda_missing_reason is set and only tests on the host shim can be built.
include(calls/calls.cmake OPTIONAL)
