# A sanitizer cannot work under strace, and its build is not one to pack.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BERM_SANITIZE)
    foreach(kind IN LISTS BERM_PACKAGE_KINDS)
        add_test(NAME Package.${kind} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/unpacked" ${kind} "${CMAKE_CPACK_COMMAND}"
                                              "${PROJECT_BINARY_DIR}")
        set_tests_properties(Package.${kind} PROPERTIES TIMEOUT 900)
    endforeach()
endif()
