berm_room(files)
