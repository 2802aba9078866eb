# cmake -DNVCC=<nvcc> -DPTX=<file> -DARCHITECTURES=<list> -P spills.cmake
# Fails if ptxas spills a register in any kernel, for any of the architectures that it knows.
get_filename_component(NVCC "${NVCC}" REALPATH)
execute_process(COMMAND "${NVCC}" --list-gpu-code OUTPUT_VARIABLE known)
file(STRINGS "${PTX}" entries REGEX "\\.entry ")
list(LENGTH entries kernels)

# Sets `spilling` to the functions that spill. nvcc hands a .ptx file straight to ptxas.
function(assemble architecture)
  execute_process(COMMAND "${NVCC}" -cubin -arch=sm_${architecture} -Xptxas=-v ${ARGN} "${PTX}"
                          -o "${PTX}.cubin"
                  ERROR_VARIABLE log OUTPUT_VARIABLE log COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "properties for [^\n]+\n[^\n]+ bytes spill stores" reports "${log}")
  list(LENGTH reports count)
  if(kernels EQUAL 0 OR count LESS kernels)
    message(FATAL_ERROR "ptxas reported on ${count} of ${kernels} kernels:\n${log}")
  endif()
  list(FILTER reports EXCLUDE REGEX " 0 bytes spill stores")
  set(spilling "${reports}" PARENT_SCOPE)
endfunction()

file(STRINGS "${PTX}" target REGEX "^\\.target ")
string(REGEX MATCH "[0-9]+" lowest "${target}")
list(APPEND ARCHITECTURES ${lowest})
list(REMOVE_DUPLICATES ARCHITECTURES)
foreach(architecture IN LISTS ARCHITECTURES)
  if(architecture GREATER_EQUAL lowest AND known MATCHES "sm_${architecture}(\n|$)")
    assemble(${architecture} ${OPTIONS})
    if(spilling)
      string(REPLACE ";" "\n" spilling "${spilling}")
      message(SEND_ERROR "Registers spill on sm_${architecture}:\n${spilling}")
    else()
      message(STATUS "sm_${architecture}: none of ${kernels} kernels spills")
    endif()
  endif()
endforeach()
