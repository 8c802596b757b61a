berm_tests(render berm_render PkgConfig::stb)
