berm_tests(dozer berm_operator berm_scenario)
