find_package(hwy REQUIRED)

berm_room(particles PUBLIC berm_core PRIVATE hwy::hwy)

# Vectors of unknown length (SVE, RVV) cannot be members of a struct, and SSSE3 is not worth its compile time.
target_compile_definitions(berm_particles PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
