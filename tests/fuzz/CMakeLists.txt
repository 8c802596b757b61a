# The readers' harnesses, the fuzzer that drives them, and the tests that keep what it found.
if(NOT UNIX)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(forging REQUIRED IMPORTED_TARGET libxxhash stb)

# Objects, so that their gdalModule() is linked in place of the product's.
file(GLOB sources CONFIGURE_DEPENDS readers/*.cpp)
add_library(berm_readers OBJECT ${sources})
target_link_libraries(berm_readers PUBLIC berm_options berm_batch berm_gallery berm_lab berm_play berm_recording berm_run
                      PkgConfig::forging)
target_compile_options(berm_readers PRIVATE -O1)
berm_use_headers(berm_readers)

berm_tests(fuzz berm_readers)
add_dependencies(test_fuzz berm)
target_compile_definitions(test_fuzz PRIVATE BERM_PROGRAM="$<TARGET_FILE:berm>"
                           BERM_LIMITS="${PROJECT_SOURCE_DIR}/docs/limits.md")

# Every build compiles it, and only the `address` build has libFuzzer to link it with.
add_library(berm_fuzzer OBJECT fuzzer/fuzzer.cpp)
target_link_libraries(berm_fuzzer PRIVATE berm_options)
if(BERM_FUZZED_ROOMS)
    add_executable(fuzzers)
    target_link_libraries(fuzzers PRIVATE berm_fuzzer berm_readers)
    target_link_options(fuzzers PRIVATE -fsanitize=fuzzer)

    # The readers in rooms that are mostly about something else.
    foreach(source IN ITEMS gallery/exhibits lab/earthmoving/kept_runs levelling/pass_model menu/preferences menu/site_file
                            play/bindings_file records/class_list records/csv run/checkpoint_file
                            run/piped_run training/score_json)
        string(REGEX MATCH "^[^/]+" room "${source}")
        set_property(SOURCE "${PROJECT_SOURCE_DIR}/app/${source}.cpp" TARGET_DIRECTORY berm_${room}
                     APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
        set_property(SOURCE "${PROJECT_SOURCE_DIR}/app/${source}.cpp" TARGET_DIRECTORY berm_${room}
                     PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
endif()
