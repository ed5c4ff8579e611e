function(carom_unit_tests target)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON)
  target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The time goes into the library, so optimising the tests themselves would only slow the build.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE carom_internals GTest::gtest_main)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom_tests ${sources} $<TARGET_OBJECTS:carom_editing>)  # the one layer that the library leaves out
carom_unit_tests(carom_tests)
target_link_libraries(carom_tests PRIVATE carom::carom)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  target_precompile_headers(carom_tests PRIVATE ${carom_common_headers} <gtest/gtest.h>)
endif()
add_test(NAME unit COMMAND carom_tests)

# Those that start threads, so that the thread sanitizer need not wait for the others to compile.
add_executable(carom_thread_tests EXCLUDE_FROM_ALL jobs_test.cpp tiles_test.cpp random_scenes.cpp)
carom_unit_tests(carom_thread_tests)
carom_link_layers(carom_thread_tests simulation)
