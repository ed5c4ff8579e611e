# The pinned fingerprints alone, for 64-bit ARM. ./dev arm builds this and runs it under QEMU.
cmake_minimum_required(VERSION 3.25)
project(carom_arm LANGUAGES CXX)

add_subdirectory(../.. carom)
# These layers have no part in a trajectory, and are much of the time to compile.
get_target_property(sources carom SOURCES)
list(FILTER sources EXCLUDE REGEX "/src/(checkpoint|formats/write|measure|pictures|report|run|sweep)/")
set_target_properties(carom PROPERTIES SOURCES "${sources}")

find_package(GTest REQUIRED)
add_executable(pinned ../unit/pinned_test.cpp)
target_link_libraries(pinned PRIVATE carom::carom GTest::gtest_main)
