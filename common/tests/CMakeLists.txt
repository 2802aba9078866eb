file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tensorbench_add_tests(common_tests SOURCES ${sources} ../cmake/allocation_hooks.cpp
                      LIBRARIES tensorbench::harness nlohmann_json::nlohmann_json)
set_source_files_properties(../cmake/allocation_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(common_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# A program for a CPU that this one is not must say so, and not die of an illegal instruction.
file(READ /proc/cpuinfo cpuinfo)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT cpuinfo MATCHES avx512_vbmi2)
  set(TENSORBENCH_NATIVE OFF)
  set(TENSORBENCH_LTO OFF)
  tensorbench_add_program(newer_cpu_program SOURCES "${PROJECT_SOURCE_DIR}/cmake/missing.cpp")
  target_compile_options(newer_cpu_program PRIVATE -mavx512vbmi2)
  target_compile_definitions(newer_cpu_program PRIVATE
    TENSORBENCH_MISSING_LIBRARY="newer" TENSORBENCH_MISSING_REASON="it ran")
  add_test(NAME a_lesser_cpu_is_refused COMMAND newer_cpu_program)
  set_tests_properties(a_lesser_cpu_is_refused PROPERTIES
                       PASS_REGULAR_EXPRESSION "built for a CPU with avx512.*lacks")
endif()
