find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebpmux libwebp)

berm_room(gallery PUBLIC berm_render berm_scenario
          PRIVATE berm_editor berm_guidance berm_inspector berm_instructor berm_menu berm_play berm_school berm_wizard PkgConfig::stb PkgConfig::webp fmt::fmt)
