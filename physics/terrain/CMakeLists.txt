berm_room(terrain PUBLIC berm_core berm_soil)
