find_package(Python3 3.9 REQUIRED)

add_test(NAME Manual COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py")
set_tests_properties(Manual PROPERTIES TIMEOUT 900 ENVIRONMENT "BERM_PROGRAM=$<TARGET_FILE:berm>")
