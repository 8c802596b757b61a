berm_tests(multibody berm_multibody)
