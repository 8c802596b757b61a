berm_room(dem PUBLIC berm_core berm_collision PRIVATE berm_lanes)
