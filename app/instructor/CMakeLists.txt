find_package(fmt REQUIRED)

berm_room(instructor PUBLIC berm_scenario berm_ui PRIVATE fmt::fmt)
