berm_tests(scenario berm_scenario)
