# Installs the library as carom::carom. The installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

configure_package_config_file(cmake/carom-config.cmake.in carom-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS carom EXPORT carom-targets ARCHIVE COMPONENT library)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/generated/include/ TYPE INCLUDE COMPONENT library)
install(EXPORT carom-targets NAMESPACE carom:: DESTINATION ${package_dir} COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake
        DESTINATION ${package_dir} COMPONENT library)
install(FILES LICENSE TYPE DOC COMPONENT library)
