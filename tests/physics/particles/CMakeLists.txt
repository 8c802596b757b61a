find_package(hwy REQUIRED)

berm_tests(particles berm_particles hwy::hwy)
