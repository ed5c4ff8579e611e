# Embeds examples/*.json in the library. These come first, in this order; any others follow by name.
set(example_names
  box head-on glancing cradle pool gas brownian maxwell galperin
  mixing expansion piston atmosphere galton sinai clustering melting epidemic equilibrium)

file(GLOB example_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_files})
foreach(file IN LISTS example_files)
  get_filename_component(name ${file} NAME_WLE)
  list(APPEND example_names ${name})
endforeach()
list(REMOVE_DUPLICATES example_names)

set(example_entries "")
foreach(name IN LISTS example_names)
  file(READ ${PROJECT_SOURCE_DIR}/examples/${name}.json json)
  string(APPEND example_entries "make_example(\"${name}\", R\"json(${json})json\"),\n")
endforeach()
file(CONFIGURE OUTPUT generated/examples/example_files.inc CONTENT "@example_entries@" @ONLY)
set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/scene/examples.cpp APPEND PROPERTY
  INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated/examples)
