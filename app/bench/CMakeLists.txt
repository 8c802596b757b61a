find_package(fmt REQUIRED)

berm_room(bench PUBLIC berm_hardware berm_particles
          PRIVATE berm_records berm_recording berm_render berm_operator berm_scenario berm_shaped berm_sph fmt::fmt)
