# CPack runs this on the installed files, before it packs them.

# As Debian's policy asks.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share "${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
    file(WRITE "${share}/doc/berm/changelog" "berm (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * Berm ${CPACK_PACKAGE_VERSION}. The history is in the repository's commits.\n\n"
         " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
    execute_process(COMMAND gzip -9n "${share}/doc/berm/changelog" "${share}/man/man1/berm.1" COMMAND_ERROR_IS_FATAL ANY)
endif()

# Whatever the packer's umask is.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_INSTALL_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
