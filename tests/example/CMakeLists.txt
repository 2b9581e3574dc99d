# A project of its own that tests a toy parser with gcsmith, installed or fetched.
cmake_minimum_required(VERSION 3.22)
project(toy_parser LANGUAGES CXX)

if(GCSMITH_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(gcsmith GIT_REPOSITORY ${GCSMITH_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(gcsmith)
else()
  find_package(gcsmith REQUIRED)
endif()
find_package(GTest REQUIRED)

add_executable(toy_parser_suite toy_parser_suite.cpp)
target_link_libraries(toy_parser_suite PRIVATE gcsmith::gcsmith GTest::gtest_main)
