# Some of these start an X server of their own, and need Xvfb and xdotool.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(SDL2 REQUIRED)
    find_package(X11 REQUIRED)

    berm_tests(school berm_play SDL2::SDL2 X11::X11)
    target_sources(test_school PRIVATE ../window/desktop.cpp)
    add_dependencies(test_school berm)
    target_compile_definitions(test_school PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>")
endif()
