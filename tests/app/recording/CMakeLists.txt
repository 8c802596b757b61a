berm_tests(recording berm_operator berm_review)
add_dependencies(test_recording berm)
target_compile_definitions(test_recording PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>" BERM_TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}")
