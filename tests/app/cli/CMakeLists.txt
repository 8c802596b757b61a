# These run the built program through a POSIX shell, as a user's script does.
if(UNIX)
    berm_tests(cli berm_scenario)
    add_dependencies(test_cli berm)
    target_compile_definitions(test_cli PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>" BERM_CMAKE="${CMAKE_COMMAND}"
                               BERM_BUILD="${PROJECT_BINARY_DIR}")
endif()
