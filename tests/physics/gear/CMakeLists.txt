berm_tests(gear berm_machine berm_scenario)
