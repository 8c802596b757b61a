berm_tests(crew berm_operator berm_scenario)
