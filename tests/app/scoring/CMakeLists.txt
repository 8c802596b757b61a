find_package(fmt REQUIRED)

berm_tests(scoring berm_scenario fmt::fmt)
