# These start an X server of their own, and need Xvfb and xdotool.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(fmt REQUIRED)
    find_package(SDL2 REQUIRED)

    berm_tests(window berm_play fmt::fmt SDL2::SDL2)
    add_dependencies(test_window berm test_failing_driver)
    target_compile_definitions(test_window PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>"
                               BERM_FAILING_DRIVER="$<TARGET_FILE_DIR:test_failing_driver>/failing.json")
endif()
