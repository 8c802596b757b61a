find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_room(training PUBLIC berm_world PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
