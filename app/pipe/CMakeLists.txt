find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

berm_room(pipe PUBLIC berm_operator berm_scenario berm_training PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
set_source_files_properties(answer.cpp PROPERTIES COMPILE_DEFINITIONS "BERM_VERSION=\"${PROJECT_VERSION}\"")

install(FILES python/berm.py DESTINATION share/berm/python)
install(PROGRAMS python/dig.py DESTINATION share/berm/python)
