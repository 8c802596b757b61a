find_package(fmt REQUIRED)

berm_room(review PUBLIC berm_recording berm_ui PRIVATE fmt::fmt)
