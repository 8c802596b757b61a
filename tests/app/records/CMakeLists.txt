# These start, kill and run real processes.
if(UNIX)
    berm_tests(records berm_office)
    add_dependencies(test_records berm)
    target_compile_definitions(test_records PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>"
                               BERM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
