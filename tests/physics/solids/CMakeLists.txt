berm_tests(solids berm_multibody)
