berm_room(scenario PUBLIC berm_world)
