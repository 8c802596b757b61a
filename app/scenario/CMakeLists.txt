find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_room(scenario PUBLIC berm_operator berm_world PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
