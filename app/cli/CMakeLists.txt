find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Objects, and no archive: nothing calls the files that add commands, so the linker would leave them out.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(berm_cli OBJECT ${sources})
target_link_libraries(berm_cli PRIVATE berm_batch berm_bench berm_gallery berm_guidance berm_hardware berm_job berm_lab berm_menu berm_play berm_recording berm_run berm_operator berm_scenario berm_sheet
                                       berm_records berm_school berm_wizard CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
berm_use_headers(berm_cli)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS "BERM_VERSION=\"${PROJECT_VERSION}\"")

add_executable(berm main.cpp)
target_link_libraries(berm PRIVATE berm_cli berm_options)
set_target_properties(berm PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS berm RUNTIME DESTINATION bin)

# The program writes its own man page and completions as soon as it is linked. They hold the names of what is shipped,
# so a change in those links it again.
if(UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT BERM_SANITIZE)
    file(GLOB shipped CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenarios/*.json"
         "${PROJECT_SOURCE_DIR}/scenarios/exercises/*.json" "${PROJECT_SOURCE_DIR}/assets/machines/*.json")
    file(GLOB soils CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/soils/*.json")
    file(CONFIGURE OUTPUT shipped.txt CONTENT "@shipped@;@soils@" @ONLY)
    set_property(TARGET berm APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/shipped.txt" ${soils})
    add_custom_command(TARGET berm POST_BUILD
                       COMMAND berm help --man > berm.1
                       COMMAND berm completion bash > berm.bash
                       COMMAND berm completion zsh > _berm
                       COMMAND berm completion fish > berm.fish)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/berm.1" DESTINATION share/man/man1)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/berm.bash" DESTINATION share/bash-completion/completions RENAME berm)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_berm" DESTINATION share/zsh/site-functions)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/berm.fish" DESTINATION share/fish/vendor_completions.d)
endif()
