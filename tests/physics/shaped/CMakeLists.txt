find_package(hwy REQUIRED)

berm_tests(shaped berm_shaped hwy::hwy)
