berm_tests(core berm_core)
