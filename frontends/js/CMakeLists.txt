# The engine as WebAssembly, with no JavaScript of Emscripten's, and the package around it. ../web adds the applet,
# whose module has more of the library. cmake/BuildApplet.cmake runs this.
cmake_minimum_required(VERSION 3.25)
project(carom_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(PROJECT_SOURCE_DIR ${root})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -DNDEBUG -ffp-contract=off -fno-math-errno -fno-trapping-math -fwasm-exceptions
                    -mnontrapping-fptoint -msign-ext)
include(${root}/cmake/HeaderDependencies.cmake)
include(${root}/cmake/Examples.cmake)

# No text depends on a locale, and those of the C++ library are large. The first is for fmt 9 and 10.
add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=44 FMT_USE_LOCALE=0)
add_library(carom_internals INTERFACE)
target_include_directories(carom_internals INTERFACE ${root}/include ${root}/src)
target_link_libraries(carom_internals INTERFACE
  fmt::fmt nlohmann_json::nlohmann_json FastFloat::fast_float carom_xxhash carom_boost)
include(${root}/cmake/LayerTargets.cmake)
# A page reads files of disks but writes none, and keeps no checkpoints. What would do so is not compiled.
file(GLOB_RECURSE unused ${root}/src/formats/*.cpp)
list(FILTER unused INCLUDE REGEX "/src/formats/(checkpoint/|convert|load|save|frame_file|.*writ(er|ing)|gsd/gsd_index)")
set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
# The code that runs events is optimised for speed, and the rest for size. Emscripten 3.1.6 takes -Oz to mean that
# nothing may be inlined, not even std::move, which makes the code both larger and slower.
set(for_size -Oz -finline-functions)
# Only a lack of memory throws from within an event, so that code does without cleaning up after an exception.
set(for_speed -O2 -fno-unroll-loops -fignore-exceptions)
set(hot_layers fast dynamics physics)
set(cold_layers ${carom_layers})
list(REMOVE_ITEM cold_layers ${hot_layers})
set(seldom_run "/dynamics/(changes/|epochs/start|run/(future|lanes|lost_waits|trajectory)|ties/(cluster|edge_ties|group)"
               "state/(distributed|state|state_fields|vacancies)\\.|world/[a-z_]+\\.)"
               "/fast/(tuning/|fast_engine|queue_engine|waves/pacer)|/physics/(edge_)?impulses")
list(JOIN seldom_run "|" seldom_run)
add_library(carom_seldom_run OBJECT EXCLUDE_FROM_ALL)
set_target_properties(carom_seldom_run PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(carom_seldom_run PRIVATE carom_internals)
foreach(hot IN LISTS hot_layers)
  get_target_property(often carom_${hot} SOURCES)
  set(seldom ${often})
  list(FILTER seldom INCLUDE REGEX ${seldom_run})
  list(REMOVE_ITEM often ${seldom})
  target_sources(carom_seldom_run PRIVATE ${seldom})
  set_target_properties(carom_${hot} PROPERTIES SOURCES "${often}" DISABLE_PRECOMPILE_HEADERS ON)  # those are for size
  target_compile_options(carom_${hot} PRIVATE ${for_speed})
endforeach()
foreach(cold IN LISTS cold_layers ITEMS seldom_run fmt)
  target_compile_options(carom_${cold} PRIVATE ${for_size})
endforeach()

# carom_bridge(NAME SOURCE...)
function(carom_bridge name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
  target_compile_options(${name} PRIVATE ${for_size})
  target_include_directories(${name} PRIVATE ${root}/frontends/js/bridge)
  target_link_libraries(${name} PRIVATE carom_internals)
endfunction()
carom_bridge(bridge bridge/calls.cpp bridge/shapes.cpp)

add_library(vector_kernels OBJECT ${root}/src/fast/kernels/instruction_sets.cpp ${root}/src/fast/kernels/wave_kernels.cpp)
target_compile_options(vector_kernels PRIVATE ${for_speed} -msimd128 -DCAROM_SIMD
                       -mllvm -inline-threshold=1000)  # Clang flattens one level only
target_link_libraries(vector_kernels PRIVATE carom_internals carom_highway)

# The linker keeps the first copy of an inline function. So the optimised layers come first, and the vector kernels
# last, where no other code can end up calling into them. A browser without vector instructions can then blank them
# (src/bridge/vectors.ts), and finds them between two marks. A page has no threads, so `parallel` is left out.
foreach(mark before_kernels after_kernels)
  file(CONFIGURE OUTPUT ${mark}.cpp CONTENT "[[clang::export_name(\"${mark}\")]] const char* ${mark}() { return __func__; }\n")
  add_library(${mark} OBJECT ${PROJECT_BINARY_DIR}/${mark}.cpp)
endforeach()

# carom_module(NAME OBJECTS...): NAME.wasm, of the simulation, the bridge and these object libraries.
function(carom_module name)
  set(parts ${hot_layers} seldom_run base geometry scene recipes simulation drawing fmt)
  list(TRANSFORM parts PREPEND carom_)
  list(APPEND parts bridge ${ARGN} before_kernels vector_kernels after_kernels)
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_executable(${name}_module EXCLUDE_FROM_ALL ${parts})
  set_target_properties(${name}_module PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${name}_module PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
endfunction()

# Of the measurements, the package has only `explain`.
file(GLOB explaining CONFIGURE_DEPENDS ${root}/src/measure/explain/*.cpp)
carom_bridge(package_bridge bridge/package/simulations.cpp ${explaining})
carom_module(package package_bridge)
# Binaryen, which comes with Emscripten, takes off a further twentieth. It keeps the functions in their order.
execute_process(COMMAND em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE)
add_custom_command(TARGET package_module POST_BUILD
  COMMAND ${binaryen}/bin/wasm-opt -Os --enable-exception-handling --enable-simd --enable-sign-ext
          --enable-nontrapping-float-to-int package.wasm --output package.wasm
  COMMAND zstd -19 --quiet --force package.wasm)

file(GLOB_RECURSE package_sources CONFIGURE_DEPENDS *.ts *.json NOTICE)
list(FILTER package_sources EXCLUDE REGEX "scene_keys.ts$")
add_custom_command(OUTPUT ${root}/build/js/index.d.ts WORKING_DIRECTORY ${root} COMMENT "Building the package"
  DEPENDS package_module ${package_sources} ${root}/package-lock.json ${root}/docs/scene.schema.json
  COMMAND npm run --silent scene-keys
  COMMAND node node_modules/vite/bin/vite.js build frontends/js --logLevel warn
  COMMAND node node_modules/typescript/bin/tsc --project frontends/js/tsconfig.types.json)
add_custom_target(javascript DEPENDS ${root}/build/js/index.d.ts)

add_subdirectory(../web web)
