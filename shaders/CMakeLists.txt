# Compiles each shader to SPIR-V, as a list of numbers, and makes the table of them that render/vulkan/shader_code.cpp includes.
find_program(BERM_GLSLANG NAMES glslangValidator glslang REQUIRED)

file(GLOB stages CONFIGURE_DEPENDS *.vert *.frag)
file(GLOB shared CONFIGURE_DEPENDS *.glsl)
foreach(stage IN LISTS stages)
    cmake_path(GET stage FILENAME name)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.inc")
    add_custom_command(OUTPUT "${output}"
                       COMMAND "${BERM_GLSLANG}" --quiet --target-env vulkan1.3 -x -o "${output}" "${stage}"
                       DEPENDS "${stage}" ${shared} COMMENT "Compiling shader ${name}" VERBATIM)
    list(APPEND outputs "${output}")
    string(APPEND table "if (name == \"${name}\") {\nstatic constexpr std::uint32_t kCode[] = {\n"
                        "#include \"${name}.inc\"\n};\nreturn kCode;\n}\n")
endforeach()
file(CONFIGURE OUTPUT shader_table.inc CONTENT "${table}")

add_custom_target(berm_shader_code DEPENDS ${outputs})
add_library(berm_shaders INTERFACE)
add_dependencies(berm_shaders berm_shader_code)
target_include_directories(berm_shaders INTERFACE "${CMAKE_CURRENT_BINARY_DIR}")
