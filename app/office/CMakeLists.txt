find_package(fmt REQUIRED)

berm_room(office PUBLIC berm_records berm_ui PRIVATE fmt::fmt)
