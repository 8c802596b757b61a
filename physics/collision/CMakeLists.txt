berm_room(collision PUBLIC berm_core)
