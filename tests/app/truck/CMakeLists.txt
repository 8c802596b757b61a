berm_tests(truck berm_operator berm_scenario)
