berm_tests(surveyed berm_recording berm_run)
