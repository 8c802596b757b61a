berm_tests(ui berm_play berm_ui)
