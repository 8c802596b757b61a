find_package(SDL2 REQUIRED)

berm_tests(importer berm_play SDL2::SDL2)
