berm_tests(hulls berm_machine berm_scenario)
