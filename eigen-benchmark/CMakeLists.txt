cmake_minimum_required(VERSION 3.22)
project(eigen_benchmark LANGUAGES CXX)
include(../common/cmake/tensorbench.cmake)
include(../common/cmake/host_libraries.cmake)

tensorbench_find_headers(eigen NAMES Eigen/Core MEASURED SUFFIX eigen3 ENTRIES Eigen unsupported)
tensorbench_find_openmp()
tensorbench_skip_if_missing(eigen)
target_compile_definitions(eigen INTERFACE EIGEN_USE_THREADS)

tensorbench_add_benchmark(eigen
  SOURCES tensor.cpp matrix.cpp main.cpp matrix_storage.hpp eigen.hpp
  LIBRARIES eigen OpenMP::OpenMP_CXX)
# As one unit, the two variants instantiate Eigen's product kernels once, not twice.
set_target_properties(eigen_benchmark PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(tensor.cpp matrix.cpp PROPERTIES UNITY_GROUP adapters)

add_subdirectory(tests)
