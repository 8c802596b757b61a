find_package(pugixml REQUIRED)

berm_tests(site_vectors berm_site pugixml::pugixml)
