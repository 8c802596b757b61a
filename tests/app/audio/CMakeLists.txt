find_package(SDL2 REQUIRED)

berm_tests(audio berm_audio berm_input berm_operator berm_scenario SDL2::SDL2)
