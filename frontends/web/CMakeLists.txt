# The engine of the applet, as WebAssembly with no JavaScript of Emscripten's. cmake/BuildApplet.cmake runs this.
cmake_minimum_required(VERSION 3.25)
project(carom_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(PROJECT_SOURCE_DIR ${root})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${root}/cmake/WebDependencies.cmake)
include(${root}/cmake/Examples.cmake)

# The layers that the page needs whole, and its pick of the others.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS ${root}/src/engine/*.cpp ${root}/src/physics/*.cpp)
file(GLOB other_sources CONFIGURE_DEPENDS bridge/*.cpp
  ${root}/src/scene/*.cpp ${root}/src/recipes/*.cpp ${root}/src/simulation/*.cpp
  ${root}/src/formats/read/*.cpp ${root}/src/run/archive.cpp
  ${root}/src/measure/explain.cpp ${root}/src/measure/meter.cpp ${root}/src/measure/reading.cpp
  ${root}/src/measure/blocking.cpp ${root}/src/measure/caveat.cpp
  ${root}/src/measure/order.cpp ${root}/src/measure/point_tree.cpp
  ${root}/src/formats/json_*.cpp ${root}/src/formats/scene_*.cpp ${root}/src/formats/overrides.cpp
  ${root}/src/formats/examples.cpp ${root}/src/formats/events_csv.cpp ${root}/src/formats/explanation_json.cpp
  ${root}/src/formats/text.cpp)
list(FILTER other_sources EXCLUDE REGEX "/input_file\\.cpp$")  # a page has no file system

add_executable(engine ${hot_sources} ${other_sources})
set_target_properties(engine PROPERTIES SUFFIX .wasm)
target_include_directories(engine PRIVATE ${root}/include ${root}/src ${PROJECT_BINARY_DIR}/generated/examples)
target_link_libraries(engine PRIVATE fmt::fmt nlohmann_json::nlohmann_json FastFloat::fast_float carom_xxhash
                      carom_csv)
target_compile_definitions(engine PRIVATE NDEBUG)
target_compile_options(engine PRIVATE -Wall -Wextra -Os -ffp-contract=off -fno-math-errno -fwasm-exceptions
                       -mnontrapping-fptoint -msign-ext)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3)
set_source_files_properties(bridge/fmt.cpp PROPERTIES COMPILE_OPTIONS -fno-inline)
target_link_options(engine PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB)
