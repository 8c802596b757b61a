# The numbered folders hold a sample of each stored format. They are never changed; see docs/formats.md.
if(UNIX)
    berm_tests(formats berm_gallery berm_lab berm_levelling berm_menu berm_play berm_recording berm_records berm_wizard)
    add_dependencies(test_formats berm)
    target_compile_definitions(test_formats PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>"
                               BERM_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
