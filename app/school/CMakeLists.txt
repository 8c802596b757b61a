find_package(fmt REQUIRED)

berm_room(school PUBLIC berm_importer berm_recording berm_records berm_scenario berm_ui PRIVATE berm_instructor fmt::fmt)
