find_package(nlohmann_json REQUIRED)

berm_room(job PUBLIC berm_scenario berm_site PRIVATE nlohmann_json::nlohmann_json)
