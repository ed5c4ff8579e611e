# The applet: its engine, as WebAssembly with no JavaScript of Emscripten's, and then the page around it.
# cmake/BuildApplet.cmake runs this.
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

add_library(carom_internals INTERFACE)
target_include_directories(carom_internals INTERFACE ${root}/include ${root}/src)
target_link_libraries(carom_internals INTERFACE
  fmt::fmt nlohmann_json::nlohmann_json FastFloat::fast_float carom_xxhash carom_boost)
include(${root}/cmake/LayerTargets.cmake)
# A page reads files of disks but writes none, and keeps no checkpoints. What would do so is not compiled.
file(GLOB_RECURSE unused ${root}/src/formats/*.cpp)
list(FILTER unused INCLUDE REGEX "/src/formats/(checkpoint/|convert|load|save|frame_file|.*writ(er|ing)|gsd/gsd_index)")
set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
# The layers that run events are optimised for speed, and the others for size.
# Emscripten 3.1.6 inlines nothing once it has seen -Os, even if another level follows. So no file gets both.
set(hot_layers fast dynamics physics)
set(cold_layers ${carom_layers})
list(REMOVE_ITEM cold_layers ${hot_layers})
foreach(hot IN LISTS hot_layers)
  target_compile_options(carom_${hot} PRIVATE -O3)
  set_target_properties(carom_${hot} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # those are made with -Os
endforeach()
foreach(cold IN LISTS cold_layers ITEMS fmt)
  target_compile_options(carom_${cold} PRIVATE -Os)
endforeach()

file(GLOB bridge CONFIGURE_DEPENDS bridge/*.cpp)
add_library(bridge OBJECT ${bridge})
set_target_properties(bridge PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
target_compile_options(bridge PRIVATE -Os)
target_link_libraries(bridge PRIVATE carom_internals)
target_precompile_headers(bridge PRIVATE ${carom_common_headers})

add_library(vector_kernels OBJECT ${root}/src/fast/kernels/instruction_sets.cpp ${root}/src/fast/kernels/wave_kernels.cpp)
target_compile_options(vector_kernels PRIVATE -O3 -msimd128 -DCAROM_SIMD
                       -mllvm -inline-threshold=1000)  # Clang flattens one level only
target_link_libraries(vector_kernels PRIVATE carom_internals carom_highway)

# The linker keeps the first copy of an inline function. So the optimised layers come first, and the vector kernels
# last, where no other code can end up calling into them. A browser without vector instructions can then blank them
# (src/engine/vectors.ts), and finds them between two empty functions. A page has no threads, so `parallel` is left out.
set(parts ${hot_layers} base geometry scene recipes simulation measure formats drawing editing fmt)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:carom_\\0>")
foreach(mark before_kernels after_kernels)
  file(CONFIGURE OUTPUT ${mark}.cpp CONTENT "[[clang::export_name(\"${mark}\")]] void ${mark}() {}\n")
  add_library(${mark} OBJECT ${PROJECT_BINARY_DIR}/${mark}.cpp)
endforeach()
add_executable(engine ${parts} $<TARGET_OBJECTS:bridge> $<TARGET_OBJECTS:before_kernels>
                      $<TARGET_OBJECTS:vector_kernels> $<TARGET_OBJECTS:after_kernels>)
set_target_properties(engine PROPERTIES SUFFIX .wasm)
target_link_options(engine PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS *.ts *.tsx *.css *.html NOTICE)
add_custom_command(OUTPUT ${root}/build/applet/index.html WORKING_DIRECTORY ${root} COMMENT "Building the page"
  DEPENDS engine ${page_sources} ${root}/package-lock.json ${root}/LICENSE
  COMMAND node node_modules/vite/bin/vite.js build frontends/web --logLevel warn)
add_custom_target(page ALL DEPENDS ${root}/build/applet/index.html)
