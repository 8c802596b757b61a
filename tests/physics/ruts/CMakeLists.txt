berm_tests(ruts berm_world berm_scenario)
