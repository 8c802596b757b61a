berm_tests(editor berm_editor berm_instructor)
