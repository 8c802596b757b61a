find_package(fmt REQUIRED)

berm_room(school PUBLIC berm_recording berm_records berm_operator berm_scenario berm_ui PRIVATE fmt::fmt)
