find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(SDL2 REQUIRED)

berm_room(play PUBLIC berm_audio berm_guidance berm_hardware berm_input berm_importer berm_inspector berm_instructor berm_menu berm_render berm_scenario
                       berm_school berm_ui berm_wizard
          PRIVATE berm_editor berm_office berm_operator berm_review berm_run glfw fmt::fmt SDL2::SDL2)
