# Points find_package and the linker at the conda environment that scripts/setup.sh makes.
set(TENSORBENCH_DEPS auto CACHE STRING "conda, system, or auto: conda if .deps/ has an environment")
get_filename_component(TENSORBENCH_ROOT "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

set(TENSORBENCH_CONDA_PREFIX "")
if(NOT TENSORBENCH_DEPS STREQUAL "system" AND EXISTS "${TENSORBENCH_ROOT}/.deps/env/conda-meta")
  set(TENSORBENCH_CONDA_PREFIX "${TENSORBENCH_ROOT}/.deps/env")
  list(APPEND CMAKE_PREFIX_PATH "${TENSORBENCH_CONDA_PREFIX}")
elseif(TENSORBENCH_DEPS STREQUAL "conda")
  message(FATAL_ERROR "There is no conda environment yet: run scripts/setup.sh --deps conda")
endif()
