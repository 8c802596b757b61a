berm_room(importer PUBLIC berm_job berm_ui PRIVATE berm_editor berm_records berm_run)
