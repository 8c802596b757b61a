# Every folder of sources is one target, a "room", which links only the rooms that it may see.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(BERM_CCACHE ccache)
if(BERM_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${BERM_CCACHE}")
endif()

add_library(berm_options INTERFACE)
target_include_directories(berm_options INTERFACE "${PROJECT_SOURCE_DIR}")
if(MSVC)
    set(options /W4 /fp:precise $<$<BOOL:${BERM_WERROR}>:/WX>)
else()
    # No contraction: a result must not depend on whether the processor fuses a multiply and an add.
    set(options -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
        $<$<BOOL:${BERM_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # It warns falsely inside std::string's operator+ (GCC bug 105329).
    list(APPEND options -Wno-restrict)
endif()
target_compile_options(berm_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")

# The headers that nearly all code outside the physics includes, compiled once. `dev lint` reads the code without them,
# so a missing include shows.
find_package(fmt REQUIRED)
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(berm_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_link_libraries(berm_headers PRIVATE berm_options fmt::fmt)
target_precompile_headers(berm_headers PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional>
                          <span> <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

function(berm_use_headers target)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    target_precompile_headers(${target} REUSE_FROM berm_headers)
    if(NOT MSVC)
        # A library's own flags may rule them out, and that costs only time.
        target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # With a precompiled <string>, the false warning of bug 105329 comes under these names.
        target_compile_options(${target} PRIVATE -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
    endif()
endfunction()

# berm_room(NAME [PUBLIC libraries...] [PRIVATE libraries...]) makes berm_NAME from this folder's sources, and from
# those of each folder in it that has no CMakeLists.txt. One named `device` holds its pipeline for a GPU.
function(berm_room name)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
    file(GLOB others RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    foreach(other IN LISTS others)
        cmake_path(GET other PARENT_PATH folder)
        file(GLOB theirs "${folder}/*.cpp")
        list(REMOVE_ITEM sources ${theirs})
    endforeach()
    if(sources)
        add_library(berm_${name} STATIC ${sources})
        target_link_libraries(berm_${name} PUBLIC berm_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
        berm_add_kernels(berm_${name})
        berm_spare_libraries(${sources})
        if(name IN_LIST BERM_FUZZED_ROOMS)
            # clang takes no header that was precompiled without this flag.
            target_compile_options(berm_${name} PRIVATE -fsanitize=fuzzer-no-link)
            set_source_files_properties(${sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        endif()
        file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
        if(NOT folder MATCHES "^physics/")
            berm_use_headers(berm_${name})
        endif()
    else()
        add_library(berm_${name} INTERFACE)
        target_link_libraries(berm_${name} INTERFACE berm_options ${ARG_PUBLIC})
    endif()
endfunction()

# berm_tests(NAME libraries...) makes the program test_NAME from this folder's sources, and registers its cases.
function(berm_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE berm_test_options GTest::gtest_main ${ARGN})
    target_precompile_headers(test_${name} REUSE_FROM berm_test_headers)
    berm_add_kernels(test_${name})
    set_target_properties(test_${name} PROPERTIES CROSSCOMPILING_EMULATOR "${BERM_TEST_LAUNCHER}")
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                         PROPERTIES TIMEOUT ${BERM_TEST_TIMEOUT})
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(berm_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory("${folder}")
    endforeach()
endfunction()
