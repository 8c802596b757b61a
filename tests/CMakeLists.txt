find_package(GTest REQUIRED)
include(GoogleTest)

add_library(berm_test_options INTERFACE)
target_link_libraries(berm_test_options INTERFACE berm_options GTest::gmock)
if(NOT MSVC)
    # They build in half the time, and the product does the work.
    set(level -O1)
    if(BERM_SANITIZE)
        set(level -O0)
    endif()
    target_compile_options(berm_test_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${level};-Wno-error=invalid-pch>")
endif()

# The heavy headers of every test, compiled once. `dev lint` reads the tests without them, so a missing include shows.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(berm_test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_link_libraries(berm_test_headers PRIVATE berm_test_options)
target_precompile_headers(berm_test_headers PRIVATE <gmock/gmock.h> <filesystem> <glm/gtc/quaternion.hpp>)

berm_add_folders()
