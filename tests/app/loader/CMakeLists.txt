berm_tests(loader berm_operator berm_scenario)
