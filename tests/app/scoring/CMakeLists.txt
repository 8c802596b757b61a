find_package(fmt REQUIRED)

berm_tests(scoring berm_operator berm_scenario fmt::fmt)
