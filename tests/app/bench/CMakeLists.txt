berm_tests(bench berm_bench)
