berm_tests(job berm_editor berm_job berm_records)
