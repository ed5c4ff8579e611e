# The library's layers (docs/architecture.md). Each is a folder of src/ and an object library, carom_NAME.
# Whoever includes this first defines the target carom_internals, with the flags and libraries for all.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH carom_root)

# Leaves out the file for the other kind of system. That for this one is compiled alone, since its headers have macros.
function(carom_choose_system list_name)
  if(WIN32)
    list(FILTER ${list_name} EXCLUDE REGEX "/system/posix.cpp$")
  else()
    list(FILTER ${list_name} EXCLUDE REGEX "/system/windows.cpp$")
  endif()
  set(${list_name} ${${list_name}} PARENT_SCOPE)
  list(FILTER ${list_name} INCLUDE REGEX "/system/[a-z]+.cpp$")
  set_property(SOURCE ${${list_name}} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# carom_layer(NAME USED...). It may use those layers and all that they use: any other include fails its build.
function(carom_layer name)
  set(allowed ${name})
  foreach(used IN LISTS ARGN)
    get_target_property(inherited carom_${used} CAROM_LAYERS)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${carom_root}/src/${name}/*pp)
  carom_choose_system(files)
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${files} COMMENT "Checking the includes of ${name}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DLAYER=${name} "-DALLOWED=${allowed}" -P ${carom_root}/cmake/CheckLayer.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked)
  add_library(carom_${name} OBJECT EXCLUDE_FROM_ALL ${files} ${name}.checked)
  set_target_properties(carom_${name} PROPERTIES CAROM_LAYERS "${allowed}")
  # Files are compiled in batches, which halves the time. So their private names must differ within a layer.
  set_target_properties(carom_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  target_link_libraries(carom_${name} PRIVATE carom_internals)
  if(CMAKE_CXX_COMPILER_LAUNCHER)  # a compiler cache does better without precompiled headers
  elseif(ARGN)
    target_precompile_headers(carom_${name} REUSE_FROM carom_base)
  else()
    target_precompile_headers(carom_${name} PRIVATE ${carom_common_headers})
  endif()
endfunction()

# carom_link_layers(TARGET NAME): gives the target that layer and all that it uses, but for those that follow.
function(carom_link_layers target name)
  get_target_property(layers carom_${name} CAROM_LAYERS)
  list(REMOVE_ITEM layers ${ARGN} "")
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:carom_\\0>")
  target_sources(${target} PRIVATE ${layers})
endfunction()

# Most files are short, and half their time would go into these headers.
set(carom_common_headers <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <string> <variant>
                         <vector> <fmt/format.h>)

carom_layer(base)
carom_layer(physics base)
carom_layer(geometry base)
carom_layer(scene geometry)
carom_layer(dynamics physics scene)
carom_layer(fast dynamics)
set_target_properties(carom_fast PROPERTIES UNITY_BUILD OFF)  # what its loops inline must not depend on a batch
carom_layer(parallel fast)
carom_layer(recipes fast)
carom_layer(simulation parallel recipes)
carom_layer(measure simulation)
carom_layer(formats measure)
carom_layer(drawing scene)
carom_layer(output formats drawing)
carom_layer(experiment output)
