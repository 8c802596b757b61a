berm_tests(soil berm_soil)
