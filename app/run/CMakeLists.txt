find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_room(run PUBLIC berm_hardware berm_pipe berm_render berm_operator berm_scenario berm_training PRIVATE berm_audio berm_recording fmt::fmt nlohmann_json::nlohmann_json)
