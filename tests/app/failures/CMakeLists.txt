# These run the built program, with a library preloaded that brings about each mishap at a known moment.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(berm_mishaps MODULE shim/mishaps.cpp)
    target_link_libraries(berm_mishaps PRIVATE berm_options ${CMAKE_DL_LIBS})
    target_compile_options(berm_mishaps PRIVATE -fno-builtin -fno-sanitize=all)
    target_link_options(berm_mishaps PRIVATE -fno-sanitize=all)

    berm_tests(failures berm_recording berm_records)
    add_dependencies(test_failures berm berm_mishaps)
    target_compile_definitions(test_failures PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>"
                               BERM_MISHAPS="$<TARGET_FILE:berm_mishaps>")
endif()
