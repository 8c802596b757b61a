find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_room(menu PUBLIC berm_hardware berm_operator berm_scenario berm_ui PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
