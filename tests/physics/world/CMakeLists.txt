berm_tests(world berm_world)
