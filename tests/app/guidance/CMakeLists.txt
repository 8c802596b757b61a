find_package(SDL2 REQUIRED)

berm_tests(guidance berm_guidance berm_play SDL2::SDL2)
