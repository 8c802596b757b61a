berm_add_folders()
