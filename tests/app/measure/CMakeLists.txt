# Some of these run the built program through a POSIX shell.
if(UNIX)
    berm_tests(measure berm_site)
    add_dependencies(test_measure berm)
    target_compile_definitions(test_measure PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>")
endif()
