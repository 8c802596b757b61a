berm_room(render PUBLIC berm_world)
