berm_room(particles PUBLIC berm_core PRIVATE berm_lanes)
