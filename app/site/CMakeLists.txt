find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)

berm_room(site PUBLIC berm_files berm_world PRIVATE pugixml::pugixml Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(gdal)
add_dependencies(berm_site berm_gdal)
