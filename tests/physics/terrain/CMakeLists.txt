berm_tests(terrain berm_terrain)
