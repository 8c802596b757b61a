find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

berm_room(core PUBLIC glm::glm PRIVATE TBB::tbb PkgConfig::xxhash)

# For the rooms that include lanes.inl. Vectors of unknown length (SVE, RVV) cannot be members of a struct, and SSSE3 is
# not worth its compile time.
find_package(hwy REQUIRED GLOBAL)
add_library(berm_lanes INTERFACE)
target_link_libraries(berm_lanes INTERFACE hwy::hwy)
target_compile_definitions(berm_lanes INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
