# carom.exe and the test of the pinned fingerprints, cross-compiled with MinGW. ./dev windows builds and tries them.
cmake_minimum_required(VERSION 3.25)
project(carom_windows LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CAROM_CLI ON CACHE BOOL "")
set(CAROM_HEADERS /usr/include CACHE PATH "")
add_link_options(-static -s)  # one file, which needs only Windows's own libraries
add_subdirectory(../.. carom EXCLUDE_FROM_ALL)

set(googletest /usr/src/googletest/googletest)
add_executable(pinned ../../tests/unit/pinned_test.cpp ${googletest}/src/gtest-all.cc ${googletest}/src/gtest_main.cc)
target_include_directories(pinned SYSTEM PRIVATE ${googletest} ${googletest}/include)
target_compile_definitions(pinned PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}/../..")
target_compile_options(pinned PRIVATE -O0)
target_link_libraries(pinned PRIVATE carom::carom carom_internals)
