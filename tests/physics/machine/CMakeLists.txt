berm_tests(machine berm_machine berm_scenario)
