berm_tests(props berm_operator berm_scenario)
