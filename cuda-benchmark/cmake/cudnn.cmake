# Defines the target `cudnn` if cuDNN is installed. It comes with no CMake package.
option(TENSORBENCH_CUDNN "Use cuDNN if it is installed" ON)
if(TENSORBENCH_CUDNN)
  find_path(CUDNN_INCLUDE_DIR cudnn.h HINTS ${CUDNN_ROOT} ENV CUDNN_ROOT ${CUDAToolkit_INCLUDE_DIRS}
            PATH_SUFFIXES include)
  find_library(CUDNN_LIBRARY NAMES cudnn libcudnn.so.9
               HINTS ${CUDNN_ROOT} ENV CUDNN_ROOT "${CUDAToolkit_LIBRARY_DIR}" PATH_SUFFIXES lib lib64)
endif()

if(TENSORBENCH_CUDNN AND CUDNN_INCLUDE_DIR AND CUDNN_LIBRARY)
  add_library(cudnn UNKNOWN IMPORTED)
  set_target_properties(cudnn PROPERTIES IMPORTED_LOCATION "${CUDNN_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${CUDNN_INCLUDE_DIR}"
    INTERFACE_COMPILE_DEFINITIONS TENSORBENCH_HAS_CUDNN)
else()
  message(STATUS "No cuDNN: conv2d, and the vendor's pooling and softmax, will be unsupported")
endif()
