find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp example/*.cpp)
add_executable(gcsmith_tests ${test_sources})
gcsmith_options(gcsmith_tests)
target_link_libraries(gcsmith_tests PRIVATE gcsmith_app GTest::gmock_main rapidcheck)
target_compile_definitions(gcsmith_tests PRIVATE
  GCSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GCSMITH_PROGRAM="$<TARGET_FILE:gcsmith>")
# Tests spend their time in the libraries; optimising their own code only slows the build.
target_compile_options(gcsmith_tests PRIVATE -O0)
add_dependencies(gcsmith_tests gcsmith)

include(GoogleTest)
gtest_discover_tests(gcsmith_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=150")

add_test(NAME InstalledElsewhere COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example/check ${PROJECT_BINARY_DIR}
         -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")

add_test(NAME DiagnosisBenchmark
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/benchmark/diagnosis.py $<TARGET_FILE:gcsmith> -v)

add_executable(gcsmith_benchmark benchmark/benchmark.cpp benchmark/bare_loops.cpp)
gcsmith_options(gcsmith_benchmark)
target_link_libraries(gcsmith_benchmark PRIVATE gcsmith_app)

# Compiled everywhere, so that it stays in step; tests/fuzz/run links it with libFuzzer.
add_library(gcsmith_fuzz_target OBJECT fuzz/reader_fuzzer.cpp)
gcsmith_options(gcsmith_fuzz_target)
target_link_libraries(gcsmith_fuzz_target PUBLIC gcsmith_app)
if(GCSMITH_FUZZ)
  add_executable(gcsmith_reader_fuzzer)
  target_link_libraries(gcsmith_reader_fuzzer PRIVATE gcsmith_fuzz_target)
  target_link_options(gcsmith_reader_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
