berm_room(input PUBLIC berm_core)
