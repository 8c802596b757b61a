# Installs the manual and what a desktop needs, and has CPack make a .deb and a tarball.

set(package "${CMAKE_CURRENT_LIST_DIR}/package")

set(notices "${package}/copyright")
if(BERM_WITH_CUDA)
    list(APPEND notices "${package}/copyright-cuda")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${notices})
execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${notices} OUTPUT_FILE "${PROJECT_BINARY_DIR}/copyright"
                COMMAND_ERROR_IS_FATAL ANY)

# As in the checkout, so that the links between the pages hold.
install(FILES README.md LICENSE "${PROJECT_BINARY_DIR}/copyright" DESTINATION share/doc/berm)
install(DIRECTORY docs DESTINATION share/doc/berm)

# After `sudo cmake --install` this file is root's, and the owner of the build could not install or pack again.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")")

if(NOT UNIX)
    return()
endif()

install(FILES "${package}/berm.desktop" "${package}/berm-replay.desktop" DESTINATION share/applications)
install(FILES "${package}/berm.svg" DESTINATION share/icons/hicolor/scalable/apps)
install(FILES "${package}/berm.xml" DESTINATION share/mime/packages)

set(BERM_PACKAGE_KINDS TGZ)
find_program(BERM_SHLIBDEPS dpkg-shlibdeps)
if(BERM_SHLIBDEPS)
    list(APPEND BERM_PACKAGE_KINDS DEB)
endif()
set(CPACK_GENERATOR ${BERM_PACKAGE_KINDS})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME berm)
set(CPACK_PACKAGE_VENDOR "The Berm project")
set(CPACK_PACKAGE_CONTACT "The Berm project <packages@berm.invalid>")
string(TOLOWER "berm-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${package}/BeforePacking.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Work an excavator, a wheel loader, a dozer or a dump truck with a gamepad,
two joysticks or the keyboard, in soil that pushes back, fills the bucket,
spills and piles up.

Berm has a course of scored exercises, keeps a school's records, and makes
exercises of real surveys and designs. It also runs with no window, for
scripts, sweeps and experiments on soil.]])
# dpkg-shlibdeps finds the libraries, those of the module for GDAL too. A driver and the font are found at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, xfonts-base | zenity")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, fonts-noto-cjk")

include(CPack)
