# The pinned fingerprints alone, for 64-bit ARM. ./dev arm builds this and runs it under QEMU.
cmake_minimum_required(VERSION 3.25)
project(carom_arm LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

add_subdirectory(../.. carom EXCLUDE_FROM_ALL)
find_package(GTest REQUIRED)
add_executable(pinned ../unit/pinned_test.cpp)
target_compile_definitions(pinned PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}/../..")
carom_link_layers(pinned simulation)
target_link_libraries(pinned PRIVATE carom_internals GTest::gtest_main)
