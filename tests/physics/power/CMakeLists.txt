berm_tests(power berm_machine berm_operator berm_scenario)
target_compile_definitions(test_power PRIVATE BERM_TEST_MACHINES="${CMAKE_CURRENT_SOURCE_DIR}")
