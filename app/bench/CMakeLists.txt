find_package(fmt REQUIRED)

berm_room(bench PUBLIC berm_particles PRIVATE berm_scenario fmt::fmt)
