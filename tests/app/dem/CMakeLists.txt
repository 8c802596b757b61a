berm_tests(dem_runs berm_world)
