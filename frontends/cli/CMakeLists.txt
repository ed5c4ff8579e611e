# Objects and not an archive: nothing refers to a command's file, which registers itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|parser).cpp$")
carom_choose_system(sources)
add_library(carom_commands OBJECT ${sources})
target_include_directories(carom_commands PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_commands PUBLIC carom::carom fmt::fmt carom_parser PRIVATE FastFloat::fast_float)

# CLI11 runs once, for microseconds, and optimising it would triple the time to compile it. The linker keeps
# the first copy of an inline function, such as std::string's, so these slow ones come after the library.
add_library(carom_parser STATIC parser.cpp)
target_compile_options(carom_parser PRIVATE -O0)
target_include_directories(carom_parser PRIVATE $<TARGET_PROPERTY:carom,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(carom_parser PRIVATE CLI11::CLI11)

add_executable(carom_cli main.cpp)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_cli PRIVATE carom_commands)
install(TARGETS carom_cli RUNTIME COMPONENT program)
