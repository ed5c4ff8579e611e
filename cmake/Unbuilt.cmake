# The C++ of the JavaScript package and the applet, and the Python bindings are built elsewhere. These targets show them to clang-tidy and editors.
file(GLOB bridge_sources CONFIGURE_DEPENDS frontends/web/bridge/*.cpp frontends/js/bridge/*.cpp
     frontends/js/bridge/package/*.cpp)
add_library(carom_bridge OBJECT EXCLUDE_FROM_ALL ${bridge_sources})
target_include_directories(carom_bridge PRIVATE frontends/js/bridge)
target_link_libraries(carom_bridge PRIVATE carom carom_internals)

# scripts/lint/90-tidy.sh adds the headers of nanobind and Python.
file(GLOB binding_sources CONFIGURE_DEPENDS frontends/python/bindings/*.cpp)
add_library(carom_bindings OBJECT EXCLUDE_FROM_ALL ${binding_sources})
target_link_libraries(carom_bindings PRIVATE carom carom_internals)
