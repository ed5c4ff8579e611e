cmake_minimum_required(VERSION 3.25)
project(carom VERSION 0.1.0 DESCRIPTION "Exact simulation of disks that collide in the plane" LANGUAGES CXX)

option(CAROM_CLI "Build the carom command" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_MPI "Build carom-mpi too, if MPI is installed" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_FUZZ "Build the libFuzzer targets, with Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The library also goes into shared objects, such as a Python module. Hidden symbols keep that free of cost.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
add_compile_options(-Wall -Wextra)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these falsely inside std::string.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()

# Most files are short, and half their time would go into these headers. A compiler cache does better without.
function(carom_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <functional> <memory> <optional>
                              <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()

configure_file(cmake/version.hpp.in generated/include/carom/version.hpp)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(carom STATIC ${library_sources})
add_library(carom::carom ALIAS carom)
carom_precompile(carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Fused multiply-adds would make the bits depend on the processor.
target_compile_options(carom PUBLIC -ffp-contract=off)

# What it takes to include the headers under src/: for the library and its unit tests.
add_library(carom_internals INTERFACE)
target_include_directories(carom_internals INTERFACE src)
target_compile_options(carom_internals INTERFACE -fno-math-errno)
target_link_libraries(carom_internals INTERFACE
  fmt::fmt nlohmann_json::nlohmann_json FastFloat::fast_float carom_xxhash carom_csv hwy::hwy)
# The applet's build goes without: Highway has no vectors of doubles on WebAssembly.
target_compile_definitions(carom_internals INTERFACE CAROM_SIMD)
set_source_files_properties(src/pictures/png.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${STB_INCLUDE_DIR}")
find_package(Threads REQUIRED)
target_link_libraries(carom PRIVATE $<BUILD_INTERFACE:carom_internals> fmt::fmt hwy::hwy Threads::Threads)

if(CAROM_CLI)
  add_subdirectory(frontends/cli)
endif()
if(CAROM_CLI AND CAROM_MPI)
  add_subdirectory(frontends/mpi)
endif()
if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
  add_executable(meter_cost EXCLUDE_FROM_ALL bench/meter_cost.cpp)
  target_link_libraries(meter_cost PRIVATE carom::carom)
endif()
if(CAROM_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
include(cmake/Install.cmake)
include(cmake/Examples.cmake)
include(cmake/Applet.cmake)
