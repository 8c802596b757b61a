find_package(hwy REQUIRED)
berm_tests(multibody berm_multibody hwy::hwy)
