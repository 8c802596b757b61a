find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gltf REQUIRED IMPORTED_TARGET tinygltf stb)

berm_room(scenario PUBLIC berm_files berm_site berm_training berm_world PRIVATE berm_shaped fmt::fmt nlohmann_json::nlohmann_json PkgConfig::gltf)
