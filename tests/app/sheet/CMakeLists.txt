berm_tests(sheet berm_sheet berm_scenario)
