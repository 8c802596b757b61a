berm_tests(run berm_run)
