berm_room(world PUBLIC berm_earthmoving berm_machine berm_worksite)
