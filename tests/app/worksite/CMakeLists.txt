berm_tests(worksite berm_scenario berm_render)
