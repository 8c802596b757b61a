find_package(fmt REQUIRED)

berm_room(sheet PUBLIC berm_machine PRIVATE fmt::fmt)
