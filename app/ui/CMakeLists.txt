find_package(fmt REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)

# ImGui's library holds its Vulkan back end, so the loader must follow it wherever it is linked.
berm_room(ui PUBLIC berm_input berm_render PkgConfig::imgui Vulkan::Vulkan
          PRIVATE berm_files fmt::fmt Fontconfig::Fontconfig ICU::uc PkgConfig::stb Threads::Threads)
