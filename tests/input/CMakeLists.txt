find_package(SDL2 REQUIRED)

berm_tests(input berm_input SDL2::SDL2)
