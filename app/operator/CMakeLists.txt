berm_room(operator PUBLIC berm_world)
