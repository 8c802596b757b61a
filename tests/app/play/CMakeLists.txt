find_package(SDL2 REQUIRED)

berm_tests(play berm_play SDL2::SDL2)
set_source_files_properties(bindings_file_test.cpp PROPERTIES
    COMPILE_DEFINITIONS BERM_FIRST_BINDINGS="${CMAKE_CURRENT_SOURCE_DIR}/first_bindings.json")
