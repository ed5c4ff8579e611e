# The Python package. scikit-build-core runs this, as pyproject.toml at the root tells it to.
cmake_minimum_required(VERSION 3.25)
project(carom_python LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CAROM_PREFIX "" CACHE PATH "Where carom is installed, to package that copy and compile the bindings alone")

if(CAROM_PREFIX)
  find_package(carom ${SKBUILD_PROJECT_VERSION} EXACT REQUIRED PATHS ${CAROM_PREFIX} NO_DEFAULT_PATH)
  set(program ${CAROM_PREFIX}/bin/carom${CMAKE_EXECUTABLE_SUFFIX})
else()
  include(Page.cmake)
  set(CAROM_CLI ON CACHE BOOL "")
  add_subdirectory(${root} carom EXCLUDE_FROM_ALL)
  add_custom_target(program ALL DEPENDS carom_cli)
  set(program $<TARGET_FILE:carom_cli>)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE carom::carom)
target_include_directories(_core PRIVATE ${root}/src)
target_compile_options(_core PRIVATE -Wall -Wextra)
# Most of each file's time would go into reading the same headers.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

install(TARGETS _core LIBRARY DESTINATION carom)
install(PROGRAMS ${program} DESTINATION ${SKBUILD_SCRIPTS_DIR})
