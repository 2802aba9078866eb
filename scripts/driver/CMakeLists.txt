cmake_minimum_required(VERSION 3.22)
project(tensorbench_driver LANGUAGES CXX)

include(../../common/cmake/tensorbench.cmake)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(pugixml REQUIRED)

# None of this is measured code, so it is built for a short compile, in a few large units.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" */*.cpp report/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "^(tests|calibration|fuzz|build[^/]*|_[^/]*)/")
# The exception: the loops that find the CPU's limits must run at full speed in every build.
set_source_files_properties(ceilings/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-O2;-ffp-contract=fast;-fno-sanitize=all")
add_library(driver STATIC ${sources})
set_target_properties(driver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
tensorbench_configure(driver)
tensorbench_optimize_lightly(driver)
target_include_directories(driver PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(driver PUBLIC tensorbench::catalog fmt::fmt nlohmann_json::nlohmann_json
                                    pugixml::pugixml)

# Embedded in each program, because the linker would drop them from a static library.
file(GLOB assets CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     */*.css */*.js */*.html */assets/*.css */assets/*.js */assets/*.html)
list(FILTER assets EXCLUDE REGEX "^(tests|fuzz|build[^/]*|_[^/]*)/")
function(embed_assets target)
  if(assets)
    tensorbench_embed(${target} ${assets})
  endif()
endfunction()

add_executable(tensorbench main.cpp)
tensorbench_configure(tensorbench)
target_compile_options(tensorbench PRIVATE -O0)  # It only parses options.
target_link_libraries(tensorbench PRIVATE driver CLI11::CLI11)
embed_assets(tensorbench)
tensorbench_install(tensorbench bin)

file(GLOB test_sources CONFIGURE_DEPENDS tests/*.cpp)
tensorbench_add_tests(driver_tests SOURCES ${test_sources} LIBRARIES driver)
set_target_properties(driver_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
embed_assets(driver_tests)
add_dependencies(driver_tests tensorbench)
target_compile_definitions(driver_tests PRIVATE
  "TENSORBENCH_DRIVER=\"$<TARGET_FILE:tensorbench>\""
  "TENSORBENCH_TEST_PROGRAMS=\"${CMAKE_BINARY_DIR}/_bin\""
  "TENSORBENCH_TEST_DATA=\"${PROJECT_SOURCE_DIR}/tests\"")

add_test(NAME report_in_browser COMMAND driver_tests "[browser]")
set_tests_properties(report_in_browser PROPERTIES SKIP_REGULAR_EXPRESSION "no Chromium on PATH")

set(TENSORBENCH_LTO OFF)
file(GLOB test_programs CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" tests/programs/*.cpp)
foreach(source IN LISTS test_programs)
  get_filename_component(name "${source}" NAME_WE)
  tensorbench_add_program(${name} SOURCES "${source}")
  target_include_directories(${name} PRIVATE "${TENSORBENCH_ROOT}/common")
  tensorbench_optimize_lightly(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/_bin")
  add_dependencies(driver_tests ${name})
endforeach()

include(calibration/calibration.cmake)
include(fuzz/fuzz.cmake OPTIONAL)
