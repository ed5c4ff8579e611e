# A project outside carom that uses the installed library.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(carom 0.1 REQUIRED)
add_executable(outside main.cpp layouts.cpp engine.cpp running.cpp files.cpp)
target_link_libraries(outside PRIVATE carom::carom)

# Each header must also compile with nothing before it.
foreach(header
    applet archive batch checkpoint collision compose cores error events_csv examples experiment explain
    growing_file interruption jobs load meter order output_file picture recording render results run sampling
    save scene scene_json separate simulation summary sweep table text theory version)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <carom/${header}.hpp>\n")
  target_sources(outside PRIVATE ${PROJECT_BINARY_DIR}/alone/${header}.cpp)
endforeach()
