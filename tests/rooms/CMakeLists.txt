set(checker "${PROJECT_SOURCE_DIR}/cmake/CheckRooms.cmake")
add_test(NAME Rooms.IncludesPointOneWay COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${checker}")

# The check itself, on a tree of one file with one wrong include.
function(expect_refusal name file header)
    set(tree "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(WRITE "${tree}/${file}" "#include \"${header}\"\n")
    add_test(NAME Rooms.Refuses${name} COMMAND "${CMAKE_COMMAND}" "-DROOT=${tree}" -P "${checker}")
    set_tests_properties(Rooms.Refuses${name} PROPERTIES PASS_REGULAR_EXPRESSION "${file} may not include ${header}")
endfunction()

expect_refusal(AnIncludeThatPointsUp physics/soil/wrong.hpp physics/world/model.hpp)
expect_refusal(ALayerThatLooksUp render/common/wrong.hpp render/cab/cab_head.hpp)
expect_refusal(JsonInThePhysics physics/world/wrong.cpp nlohmann/json.hpp)

set(tree "${CMAKE_CURRENT_BINARY_DIR}/namesakes")
foreach(room IN ITEMS physics/world app/play)
    file(WRITE "${tree}/${room}/seat.hpp" "namespace berm {\nstruct Seat {\n};\n}\n")
endforeach()
add_test(NAME Rooms.RefusesTwoTypesOfOneName COMMAND "${CMAKE_COMMAND}" "-DROOT=${tree}" -P "${checker}")
set_tests_properties(Rooms.RefusesTwoTypesOfOneName PROPERTIES PASS_REGULAR_EXPRESSION "defines berm::Seat")
