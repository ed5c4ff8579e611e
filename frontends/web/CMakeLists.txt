# The engine of the applet, as WebAssembly with no JavaScript of Emscripten's. cmake/BuildApplet.cmake runs this.
cmake_minimum_required(VERSION 3.25)
project(carom_web LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(PROJECT_SOURCE_DIR ${root})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
include(${root}/cmake/WebDependencies.cmake)
include(${root}/cmake/Examples.cmake)

file(GLOB hot_sources CONFIGURE_DEPENDS
  ${root}/src/engine/*.cpp ${root}/src/engine/fast/*.cpp ${root}/src/physics/*.cpp)
# The layers that the page needs whole, and its pick of the others.
file(GLOB other_sources CONFIGURE_DEPENDS bridge/*.cpp
  ${root}/src/scene/*.cpp ${root}/src/recipes/*.cpp ${root}/src/simulation/*.cpp
  ${root}/src/formats/read/*.cpp ${root}/src/formats/json_*.cpp ${root}/src/formats/scene_*.cpp)
list(FILTER other_sources EXCLUDE REGEX "/(input_file|fmt)\\.cpp$")  # a page has no file system
foreach(name run/archive measure/blocking measure/caveat measure/explain measure/meter measure/order measure/point_tree
        measure/reading formats/events_csv formats/examples formats/explanation_json formats/extension
        formats/color_text formats/overrides formats/text)
  list(APPEND other_sources ${root}/src/${name}.cpp)
endforeach()

include_directories(${root}/include ${root}/src ${PROJECT_BINARY_DIR}/generated/examples)
link_libraries(fmt::fmt nlohmann_json::nlohmann_json FastFloat::fast_float carom_xxhash carom_csv)
add_compile_options(-Wall -Wextra -DNDEBUG -ffp-contract=off -fno-math-errno -fwasm-exceptions
                    -mnontrapping-fptoint -msign-ext)

# part(NAME OPTIMISATION SOURCE...). Most of a file's time would go into reading these headers.
function(part name optimisation)
  add_library(${name} OBJECT ${ARGN})
  target_compile_options(${name} PRIVATE ${optimisation})
  target_precompile_headers(${name} PRIVATE <algorithm> <cmath> <functional> <map> <memory> <optional> <string>
                            <variant> <vector> <fmt/format.h>)
endfunction()
part(hot -O3 ${hot_sources})
part(other -Os ${other_sources})

add_executable(engine bridge/fmt.cpp)
set_target_properties(engine PROPERTIES SUFFIX .wasm)
target_link_libraries(engine PRIVATE hot other)
target_compile_options(engine PRIVATE -Os -fno-inline)
target_link_options(engine PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB)
