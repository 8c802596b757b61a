# A check to run by hand, since it takes about ten minutes. It reads /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(fmt REQUIRED)

    add_executable(berm_soak soak.cpp)
    target_link_libraries(berm_soak PRIVATE berm_recording fmt::fmt)
    target_compile_definitions(berm_soak PRIVATE "BERM_PROGRAM=\"$<TARGET_FILE:berm>\"")
    add_dependencies(berm_soak berm)
    set_target_properties(berm_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
