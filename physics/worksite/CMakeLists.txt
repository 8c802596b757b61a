berm_room(worksite PUBLIC berm_machine)
