find_package(SDL2 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

berm_room(input PUBLIC berm_core Threads::Threads PRIVATE SDL2::SDL2 glfw fmt::fmt)
# The program has its own main(), and makes no OpenGL context.
target_compile_definitions(berm_input PUBLIC SDL_MAIN_HANDLED GLFW_INCLUDE_NONE)
