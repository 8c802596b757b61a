find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(records REQUIRED IMPORTED_TARGET sqlite3>=3.35 libzstd)

berm_room(records PUBLIC berm_scenario berm_training
          PRIVATE fmt::fmt ICU::uc nlohmann_json::nlohmann_json PkgConfig::records)
