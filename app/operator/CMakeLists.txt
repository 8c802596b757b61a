find_package(fmt REQUIRED)

berm_room(operator PUBLIC berm_scenario berm_training berm_world PRIVATE fmt::fmt)
