find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

berm_room(ui PUBLIC berm_input berm_render PkgConfig::imgui PRIVATE fmt::fmt)
