# GDAL brings a hundred libraries with it. As a module, they are loaded only when a file needs them.
find_package(GDAL REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(berm_gdal MODULE ${sources})
target_link_libraries(berm_gdal PRIVATE berm_options GDAL::GDAL)
set_target_properties(berm_gdal PROPERTIES
    PREFIX ""
    CXX_VISIBILITY_PRESET hidden
    INSTALL_RPATH_USE_LINK_PATH ON
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib/berm>")
install(TARGETS berm_gdal LIBRARY DESTINATION lib/berm)
