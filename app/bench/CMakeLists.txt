find_package(fmt REQUIRED)

berm_room(bench PUBLIC berm_particles PRIVATE berm_records berm_recording berm_render berm_scenario fmt::fmt)
