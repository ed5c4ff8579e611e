cmake_minimum_required(VERSION 3.25)
project(carom VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(carom STATIC ${library_sources})
target_include_directories(carom PUBLIC include PRIVATE src)
# Fused multiply-adds would make the bits depend on the processor.
target_compile_options(carom PUBLIC -ffp-contract=off PRIVATE -fno-math-errno -Wall -Wextra)
target_link_libraries(carom PRIVATE fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
