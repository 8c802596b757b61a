find_package(SDL2 REQUIRED)

berm_tests(play berm_play SDL2::SDL2)
