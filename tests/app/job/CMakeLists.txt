berm_tests(job berm_editor berm_job berm_operator berm_records)
