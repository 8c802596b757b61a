berm_room(particles PUBLIC berm_core)
