find_package(pugixml REQUIRED)

berm_room(site PUBLIC berm_files berm_world PRIVATE pugixml::pugixml)
