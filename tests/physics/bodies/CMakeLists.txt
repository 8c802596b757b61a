berm_tests(bodies berm_world berm_scenario)
