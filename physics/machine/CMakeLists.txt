berm_room(machine PUBLIC berm_collision berm_multibody)
