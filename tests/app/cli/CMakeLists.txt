# These run the built program through a POSIX shell, as a user's script does.
if(UNIX)
    berm_tests(cli berm_cli berm_scenario)
    add_dependencies(test_cli berm)
    target_compile_definitions(test_cli PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>" BERM_CMAKE="${CMAKE_COMMAND}"
                               BERM_BUILD="${PROJECT_BINARY_DIR}")
    set_source_files_properties(completion_test.cpp PROPERTIES COMPILE_DEFINITIONS
                                BERM_TYPIST="${CMAKE_CURRENT_SOURCE_DIR}/typist.zsh")
endif()
