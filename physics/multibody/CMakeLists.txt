berm_room(multibody PUBLIC berm_core berm_collision PRIVATE berm_lanes)
