cmake_minimum_required(VERSION 3.22)
project(opencl_benchmark LANGUAGES CXX)
include(../common/cmake/tensorbench.cmake)

find_package(OpenCL QUIET)
# CLBlast's own package file is in a folder whose name differs from one packager to the next.
find_path(CLBLAST_INCLUDE_DIR clblast.h)
find_library(CLBLAST_LIBRARY clblast)
if(NOT OpenCL_FOUND)
  tensorbench_add_missing_benchmark(opencl "OpenCL's headers and loader are not installed")
  return()
elseif(NOT CLBLAST_INCLUDE_DIR OR NOT CLBLAST_LIBRARY)
  tensorbench_add_missing_benchmark(opencl "CLBlast is not installed")
  return()
endif()

# The host code that only talks to the driver. The tests link it too.
file(GLOB host_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(opencl_host STATIC ${host_sources})
tensorbench_configure(opencl_host)
set_target_properties(opencl_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(opencl_host PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(opencl_host PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_include_directories(opencl_host PUBLIC .)
target_include_directories(opencl_host SYSTEM PUBLIC "${CLBLAST_INCLUDE_DIR}")
target_link_libraries(opencl_host PUBLIC tensorbench::catalog "${CLBLAST_LIBRARY}" OpenCL::OpenCL)

file(GLOB call_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" calls/*.cpp)
tensorbench_add_benchmark(opencl SOURCES main.cpp ${call_sources} LIBRARIES opencl_host)

include(calls/calls.cmake OPTIONAL)
