find_package(Eigen3 3.4 REQUIRED NO_MODULE)

berm_room(levelling PUBLIC berm_operator berm_scenario PRIVATE Eigen3::Eigen)
