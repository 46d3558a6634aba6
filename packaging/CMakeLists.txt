include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(wfrt PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wfrt)
install(TARGETS wfrt_api EXPORT wfrt FILE_SET HEADERS)
install(EXPORT wfrt FILE wfrt-config.cmake NAMESPACE wfrt:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/wfrt)
write_basic_package_version_file(wfrt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wfrt-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/wfrt)

install(FILES wfrt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES wfrt.bash RENAME wfrt DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wfrt)
install(DIRECTORY ../docs ../examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wfrt)
install(DIRECTORY ../scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/wfrt)

# A folder to put first on the PATH, so that an installed POV-Ray need not go.
file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_LIBDIR}/wfrt/bin ${CMAKE_INSTALL_FULL_BINDIR}/wfrt)
file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/povray SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/povray DESTINATION ${CMAKE_INSTALL_LIBDIR}/wfrt/bin)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wfrt developers" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "wfrt renders POV-Ray and Lua scenes and mesh files on the CPU or an NVIDIA GPU.
It takes POV-Ray's command line, so it can stand in for that program.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/deb-dependencies.cmake)
set(CPACK_DEBIAN_PACKAGE_DEPENDS povray-includes)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ffmpeg, openmpi-bin")
include(CPack)
