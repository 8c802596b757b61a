find_package(Eigen3 REQUIRED NO_MODULE)

berm_room(multibody PUBLIC berm_core berm_collision PRIVATE Eigen3::Eigen)
