file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tensorbench_add_tests(common_tests SOURCES ${sources} ../cmake/allocation_hooks.cpp
                      LIBRARIES tensorbench::harness nlohmann_json::nlohmann_json)
set_source_files_properties(../cmake/allocation_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(common_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
