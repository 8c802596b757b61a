# These drive the built program from outside. Those of the window start an X server of their own.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(fmt REQUIRED)
    find_package(Python3 3.9 REQUIRED)

    berm_tests(pipe berm_scenario fmt::fmt)
    target_sources(test_pipe PRIVATE ../window/desktop.cpp)
    add_dependencies(test_pipe berm)
    target_compile_definitions(test_pipe PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>")

    add_test(NAME PipeClient COMMAND ${BERM_TEST_LAUNCHER} "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/client_test.py")
    set_tests_properties(PipeClient PROPERTIES TIMEOUT ${BERM_TEST_TIMEOUT} ENVIRONMENT
                         "BERM_PROGRAM=$<TARGET_FILE:berm>;PYTHONPATH=${PROJECT_SOURCE_DIR}/app/pipe/python")
endif()
