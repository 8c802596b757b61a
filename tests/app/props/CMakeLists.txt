berm_tests(props berm_scenario)
