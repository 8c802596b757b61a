# Some of these run the built program through a POSIX shell.
if(UNIX)
    berm_tests(dem_runs berm_operator berm_scenario)
    add_dependencies(test_dem_runs berm)
    target_compile_definitions(test_dem_runs PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>")
endif()
