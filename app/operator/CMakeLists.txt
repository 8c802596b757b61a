berm_room(operator PUBLIC berm_training berm_world)
