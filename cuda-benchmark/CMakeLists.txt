cmake_minimum_required(VERSION 3.22)
project(cuda_benchmark LANGUAGES CXX)

include(../common/cmake/tensorbench.cmake)
include(cmake/toolkit.cmake)

set(runtime_sources runtime/buffer.cpp runtime/device.cpp runtime/handles.cpp runtime/status.cpp
                    runtime/throttling.cpp)
set(vendor_sources adapters/vendor_adapter.cpp ceilings/ceilings.cpp vendor/blas.cpp
                   vendor/generator.cpp)

if(cuda_missing_reason)
  tensorbench_add_missing_benchmark(cuda "${cuda_missing_reason}")
else()
  include(cmake/cudnn.cmake)
  if(TARGET cudnn)
    list(APPEND vendor_sources vendor/dnn.cpp)
  endif()
  tensorbench_add_benchmark(cuda
    SOURCES main.cpp adapters/device_adapter.cpp adapters/kernel_adapter.hpp
            adapters/tf32_adapter.hpp adapters/vendor_adapter.hpp kernels/kernels.cu vendor/cub.cu
            ${runtime_sources} ${vendor_sources}
    LIBRARIES CUDA::cudart_static CUDA::cublas CUDA::curand $<TARGET_NAME_IF_EXISTS:cudnn>
              ${CMAKE_DL_LIBS})
  tensorbench_configure_cuda(cuda_benchmark)
  # Compiled as one, these parse the toolkit's headers once.
  set_target_properties(cuda_benchmark PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(main.cpp adapters/device_adapter.cpp ${runtime_sources}
                              ${vendor_sources} PROPERTIES UNITY_GROUP host)
endif()

include(tests/tests.cmake)

# With no toolkit, cuda_missing_reason is set and only tests on the host shim can be built.
include(calls/calls.cmake OPTIONAL)
