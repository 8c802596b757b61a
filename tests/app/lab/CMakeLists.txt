find_package(nlohmann_json REQUIRED)

berm_tests(lab berm_lab nlohmann_json::nlohmann_json)
