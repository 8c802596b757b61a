find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

berm_room(core PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::xxhash)
