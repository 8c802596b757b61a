# The program looks for share/berm beside or above itself. This lays that folder out, built and installed.

set(data_folder "${PROJECT_BINARY_DIR}/share/berm")
file(MAKE_DIRECTORY "${data_folder}")

foreach(folder IN ITEMS assets scenarios)
    set(source "${PROJECT_SOURCE_DIR}/${folder}")
    if(WIN32)
        # Links need special rights there.
        add_custom_target(copy_${folder} ALL "${CMAKE_COMMAND}" -E copy_directory "${source}" "${data_folder}/${folder}")
    else()
        file(RELATIVE_PATH target "${data_folder}" "${source}")
        file(CREATE_LINK "${target}" "${data_folder}/${folder}" SYMBOLIC)
    endif()
    install(DIRECTORY "${source}" DESTINATION share/berm)
endforeach()
