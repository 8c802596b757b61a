berm_tests(crew berm_scenario)
