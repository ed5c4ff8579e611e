# Each source is a libFuzzer target, built by the fuzz preset.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(fuzz_${name} PRIVATE carom::carom carom_internals)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
