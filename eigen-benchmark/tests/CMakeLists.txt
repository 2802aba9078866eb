set(TENSORBENCH_LTO OFF)
tensorbench_add_program(eigen_unwidened_mean SOURCES unwidened_mean.cpp LIBRARIES eigen)
set_target_properties(eigen_unwidened_mean PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/_bin")

set(large_f16_mean --profile quick --ops mean --dtypes f16 --sizes 1024)
add_test(NAME eigen.widened_f16_mean_is_right COMMAND eigen_benchmark ${large_f16_mean})
add_test(NAME eigen.unwidened_f16_mean_is_caught
         COMMAND eigen_unwidened_mean ${large_f16_mean} --records /dev/stdout)
set_tests_properties(eigen.unwidened_f16_mean_is_caught PROPERTIES
  PASS_REGULAR_EXPRESSION "\"status\": ?\"wrong\"")

add_test(NAME eigen.threads_reach_both_variants
         COMMAND eigen_benchmark --profile quick --ops add --threads 3 --describe /dev/stdout)
set(three_threads "\"eigen_threads\": ?\"3\"")
set_tests_properties(eigen.threads_reach_both_variants PROPERTIES
  ENVIRONMENT OMP_NUM_THREADS=1 PASS_REGULAR_EXPRESSION "${three_threads}.*${three_threads}")
