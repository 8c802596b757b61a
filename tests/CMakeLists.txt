find_package(GTest REQUIRED)
include(GoogleTest)

berm_add_folders()
