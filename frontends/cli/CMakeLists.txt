file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom_cli ${sources})
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(carom_cli PRIVATE .)
target_link_libraries(carom_cli PRIVATE carom::carom fmt::fmt CLI11::CLI11 FastFloat::fast_float)
# CLI11 runs once, for microseconds, and optimising it would triple the time to compile it.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
install(TARGETS carom_cli RUNTIME COMPONENT program)
