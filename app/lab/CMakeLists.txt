find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

berm_room(lab PUBLIC berm_dem berm_files PRIVATE berm_world berm_shaped nlohmann_json::nlohmann_json Threads::Threads)
