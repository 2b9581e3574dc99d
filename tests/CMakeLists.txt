find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(gcsmith_tests ${test_sources})
target_link_libraries(gcsmith_tests PRIVATE gcsmith_app GTest::gmock_main rapidcheck)
target_compile_definitions(gcsmith_tests PRIVATE
  GCSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GCSMITH_PROGRAM="$<TARGET_FILE:gcsmith>")
# Tests spend their time in the libraries; optimising their own code only slows the build.
target_compile_options(gcsmith_tests PRIVATE -O0)
add_dependencies(gcsmith_tests gcsmith)

include(GoogleTest)
gtest_discover_tests(gcsmith_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=150")

add_executable(gcsmith_benchmark benchmark/benchmark.cpp)
target_link_libraries(gcsmith_benchmark PRIVATE gcsmith_app)
