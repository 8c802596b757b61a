# CPack runs this on the installed files, before it packs them. It lays a .deb out as Debian's policy asks.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()
set(share "${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${share}/doc/berm/changelog" "berm (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Berm ${CPACK_PACKAGE_VERSION}. The history is in the repository's commits.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(CHMOD "${share}/doc/berm/changelog" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND gzip -9n "${share}/doc/berm/changelog" "${share}/man/man1/berm.1" COMMAND_ERROR_IS_FATAL ANY)
