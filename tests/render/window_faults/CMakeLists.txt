# These start an X server of their own, and draw through drivers that wrap Mesa's software one.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()
find_package(PkgConfig REQUIRED)
find_package(Vulkan REQUIRED)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)

add_library(test_faults SHARED drivers/faults.cpp)
target_link_libraries(test_faults PUBLIC berm_options Vulkan::Headers)

berm_tests(window_faults berm_render test_faults PkgConfig::imgui PkgConfig::xcb Vulkan::Vulkan)
target_sources(test_window_faults PRIVATE ../../app/window/desktop.cpp)
target_compile_definitions(test_window_faults PRIVATE BERM_DRIVERS="${CMAKE_CURRENT_BINARY_DIR}")

foreach(driver fickle blind failing)
    add_library(test_${driver}_driver MODULE drivers/${driver}.cpp drivers/wrapper.cpp)
    target_link_libraries(test_${driver}_driver PRIVATE test_faults ${CMAKE_DL_LIBS})
    set_target_properties(test_${driver}_driver PROPERTIES CXX_VISIBILITY_PRESET hidden)
    add_dependencies(test_window_faults test_${driver}_driver)
    file(GENERATE OUTPUT ${driver}.json CONTENT "{\"file_format_version\": \"1.0.0\", \"ICD\": {
        \"api_version\": \"1.3.0\", \"library_path\": \"$<TARGET_FILE:test_${driver}_driver>\"}}")
endforeach()
