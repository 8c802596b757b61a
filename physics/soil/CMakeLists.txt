berm_room(soil PUBLIC berm_core)
