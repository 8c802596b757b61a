cmake_minimum_required(VERSION 3.25)
project(Berm VERSION 0.1.0 DESCRIPTION "earthmoving simulator for training and engineering" LANGUAGES C CXX)

option(BERM_TESTS "Build the tests and the benchmark's peer" ON)
option(BERM_WERROR "Treat warnings as errors" OFF)

include(cmake/Sanitizers.cmake)
include(cmake/Rooms.cmake)
include(cmake/Cuda.cmake)
include(cmake/Data.cmake)

add_subdirectory(physics)
add_subdirectory(render)
add_subdirectory(input)
add_subdirectory(app)

include(cmake/Package.cmake)

if(BERM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
