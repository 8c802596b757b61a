# GDAL itself writes the files that Berm reads, and reads those that Berm writes.
find_package(GDAL REQUIRED)
berm_tests(grids berm_site GDAL::GDAL)
