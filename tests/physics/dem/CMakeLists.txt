berm_tests(dem berm_dem hwy::hwy)
