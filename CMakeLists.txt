cmake_minimum_required(VERSION 3.22)
project(gcsmith VERSION 0.1.0 LANGUAGES CXX)

option(GCSMITH_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(GCSMITH_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options iostreams)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
# From the static libarchive only the readers in use are linked. The shared one needs libxml2 and ICU too.
find_library(ARCHIVE_LIBRARY NAMES libarchive.a archive REQUIRED)
find_library(BZIP2_LIBRARY bz2 REQUIRED)
find_library(LZMA_LIBRARY lzma REQUIRED)
find_library(NETTLE_LIBRARY nettle REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_file(DYGRAPHS_SCRIPT dygraph.min.js REQUIRED PATH_SUFFIXES share/javascript/dygraphs node_modules/dygraphs/dist)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)

# These are for gcsmith's own code, and do not reach those who link it.
function(gcsmith_options target)
  target_include_directories(${target} SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE GCSMITH_VERSION="${PROJECT_VERSION}")
  # Fused multiply-add would make a log depend on the compiler that built gcsmith.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    # Events are cleared for each collection, and `rep stos` is slow to start for so few bytes.
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>>:-mstringop-strategy=libcall>
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
    -Wno-missing-field-initializers
    # g++ 12 sees overlap in std::string concatenation that has none.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${GCSMITH_WERROR}>:-Werror>)
endfunction()

# Each folder is one library made of the sources under it.
function(gcsmith_folder folder)
  set(target gcsmith_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/app/cli/[^/]*$")
  add_library(${target} STATIC ${sources})
  gcsmith_options(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC fmt::fmt Boost::headers ${ARGN})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/gcsmith>)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()

# Writes NAME.inc: an initialiser list of {stem, text} for each file.
function(gcsmith_embed name)
  set(entries "")
  foreach(path ${ARGN})
    file(READ ${path} text)
    get_filename_component(stem ${path} NAME_WE)
    string(APPEND entries "{\"${stem}\"sv, R\"embedded(${text})embedded\"sv},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/embedded/${name}.new "${entries}")
  file(COPY_FILE ${PROJECT_BINARY_DIR}/embedded/${name}.new ${PROJECT_BINARY_DIR}/embedded/${name}.inc
       ONLY_IF_DIFFERENT)
endfunction()

file(GLOB builtin_scenarios CONFIGURE_DEPENDS scenarios/builtin/*.toml)
gcsmith_embed(builtin_scenarios ${builtin_scenarios})
gcsmith_embed(hotspot_tables ${PROJECT_SOURCE_DIR}/sim/flags/hotspot_flags.tsv
              ${PROJECT_SOURCE_DIR}/sim/flags/hotspot_log_tags.tsv
              ${PROJECT_SOURCE_DIR}/sim/flags/hotspot_flags_before_8.tsv)

file(GLOB wordings CONFIGURE_DEPENDS validators/read/wordings/*.txt)
gcsmith_embed(wordings ${wordings})

file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS app/*.java)
gcsmith_embed(java_sources ${java_sources})

file(GLOB teaching_texts CONFIGURE_DEPENDS emitters/explain/texts/*.txt)
gcsmith_embed(teaching_texts ${teaching_texts})
file(GLOB page_parts CONFIGURE_DEPENDS emitters/report/assets/*.js emitters/report/assets/*.css)
gcsmith_embed(page_parts ${page_parts} ${DYGRAPHS_SCRIPT})

gcsmith_folder(sim)
gcsmith_folder(models gcsmith_sim)
gcsmith_folder(emitters gcsmith_sim)
gcsmith_folder(scenarios gcsmith_sim tomlplusplus::tomlplusplus)
gcsmith_folder(validators gcsmith_emitters pugixml::pugixml)
gcsmith_folder(app gcsmith_models gcsmith_scenarios gcsmith_validators Boost::iostreams Threads::Threads
               ${ARCHIVE_LIBRARY} ${BZIP2_LIBRARY} ${LZMA_LIBRARY} ${NETTLE_LIBRARY} ${ZSTD_LIBRARY}
               ${ZLIB_LIBRARIES})

add_library(gcsmith::gcsmith ALIAS gcsmith_app)

file(GLOB cli_sources CONFIGURE_DEPENDS app/cli/*.cpp)
add_executable(gcsmith ${cli_sources})
target_link_libraries(gcsmith PRIVATE gcsmith_app Boost::program_options)
gcsmith_options(gcsmith)

if(PROJECT_IS_TOP_LEVEL)
  include(app/packaging/install.cmake)
endif()

if(GCSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
