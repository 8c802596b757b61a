# Fails if an include points the wrong way, or two headers define one type: cmake -DROOT=. -P cmake/CheckRooms.cmake
# The linker catches only calls, and lets types and inline functions through.
cmake_minimum_required(VERSION 3.25)

# A room may include only itself and the rooms before it.
set(rooms
    physics/core physics/device physics/soil physics/collision physics/multibody physics/terrain physics/particles
    physics/dem physics/shaped physics/sph physics/flexible physics/earthmoving physics/machine physics/worksite
    physics/world
    input
    render/common render/plan render/vulkan render/machines render/cab render/ground render/loose render/sky
    render/worksite render/inspection render/director render
    app/files app/hardware app/site app/sheet app/training app/scenario app/operator app/levelling app/job
    app/recording app/records app/audio app/bench app/pipe app/run app/batch app/lab app/ui app/guidance app/inspector
    app/wizard app/review app/office app/instructor app/editor app/importer app/school app/menu app/play app/gallery
    app/cli)

# Pairs of patterns: the files, and the headers that they never see, whatever the order allows.
set(graphics "vulkan/|GLFW/|imgui|SDL")
set(bans
    "^physics/(collision|multibody)/" "^physics/soil/"
    "^physics/terrain/" "^physics/collision/tool"
    "^physics/sph/" "^physics/(shaped/|dem/([^deg]|enclosure_math))"
    "^physics/sph/[^/]*$" "^physics/dem/d"
    "^physics/sph/" "^physics/dem/device/([^de]|device_[^e])"
    "^physics/particles/" "^physics/terrain/"
    "^physics/" "^(${graphics}|nlohmann/|CLI/|fstream|filesystem|iostream|ctime)"
    "^physics/([^cd]|collision|dem)" "^chrono"
    "^physics/([^d]|dem)|^(app|input|render)/" "^(cuda|cub/|thrust/)"
    "^render/" "^(input/|physics/world/(world|state))"
    "^app/(files|hardware|site|sheet|training|operator|scenario|levelling|job|recording|records)/" "^(${graphics}|render/)")

# Sets `result` to the place among the rooms of the one that holds `path`, or to -1.
function(room_of path result)
    string(REGEX MATCH "^((physics|app)/[^/]+|render/[^/.]+/|[^/]+)" room "${path}")
    string(REGEX REPLACE "/$" "" room "${room}")
    list(FIND rooms "${room}" index)
    set(${result} ${index} PARENT_SCOPE)
endfunction()

function(check_include file header)
    room_of("${file}" from)
    room_of("${header}" to)
    set(banned FALSE)
    if(to GREATER from OR header MATCHES "^(tests|\\.\\.)/")
        set(banned TRUE)
    endif()
    while(bans)
        list(POP_FRONT bans files headers)
        if(file MATCHES "${files}" AND header MATCHES "${headers}")
            set(banned TRUE)
        endif()
    endwhile()
    if(banned)
        message(SEND_ERROR " ${file} may not include ${header}")
    endif()
endfunction()

# Two types of one name in a namespace link without complaint, and then share each other's destructors.
function(check_type_names file)
    if(NOT file MATCHES "\\.hpp$")
        return()
    endif()
    file(STRINGS "${ROOT}/${file}" lines REGEX "^(namespace [a-z:]+ {|(struct|class) [A-Za-z0-9]+ [{:])")
    foreach(line IN LISTS lines)
        if(line MATCHES "^namespace ([a-z:]+)")
            set(space "${CMAKE_MATCH_1}")
        elseif(line MATCHES "^(struct|class) ([A-Za-z0-9]+)")
            get_property(other GLOBAL PROPERTY "${space}::${CMAKE_MATCH_2}")
            if(other AND NOT other STREQUAL file)
                message(SEND_ERROR " ${file} defines ${space}::${CMAKE_MATCH_2}, and so does ${other}")
            endif()
            set_property(GLOBAL PROPERTY "${space}::${CMAKE_MATCH_2}" "${file}")
        endif()
    endforeach()
endfunction()

cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)
set(patterns physics render input app)
list(TRANSFORM patterns REPLACE ".+" "${ROOT}/\\0/*.[ch]pp")
file(GLOB_RECURSE sources RELATIVE "${ROOT}" ${patterns})
if(NOT sources)
    message(FATAL_ERROR "no sources under ${ROOT}")
endif()

foreach(source IN LISTS sources)
    room_of("${source}" room)
    if(room EQUAL -1)
        message(SEND_ERROR " ${source} is in no room; add its folder to cmake/CheckRooms.cmake")
        continue()
    endif()
    check_type_names("${source}")
    file(STRINGS "${ROOT}/${source}" lines REGEX "^ *# *include")
    foreach(line IN LISTS lines)
        if(line MATCHES "include *[<\"]([^>\"]+)")
            check_include("${source}" "${CMAKE_MATCH_1}")
        endif()
    endforeach()
endforeach()
