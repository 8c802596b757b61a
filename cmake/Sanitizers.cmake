# Builds with clang's sanitizers. The presets `address` and `thread` set this, and `dev sanitize` and `dev fuzz` use them.

set(BERM_SANITIZE "" CACHE STRING "What -fsanitize is given: address,undefined or thread")

# What starts each test, and how long a test may take, s.
set(BERM_TEST_LAUNCHER "")
set(BERM_TEST_TIMEOUT 900)

if(BERM_SANITIZE)
    add_compile_options(-fsanitize=${BERM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
    add_link_options(-fsanitize=${BERM_SANITIZE})
    set(BERM_TEST_LAUNCHER "${PROJECT_SOURCE_DIR}/tests/sanitizers/watch")
    set(BERM_TEST_TIMEOUT 14400)

    add_library(berm_keep_loaded STATIC "${PROJECT_SOURCE_DIR}/tests/sanitizers/keep_loaded.cpp")
    set_target_properties(berm_keep_loaded PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_options(berm_keep_loaded INTERFACE "LINKER:-u,bermKeepLoaded")
    link_libraries(berm_keep_loaded)
endif()

if(BERM_SANITIZE MATCHES "thread")
    # This sanitizer does not see a load or store of more than 16 bytes, so the solvers are kept from wider vectors.
    add_compile_definitions("HWY_BROKEN_TARGETS=(HWY_AVX2|HWY_AVX3|HWY_AVX3_DL)")
    # An index past a vector's size but within its capacity, or an empty optional, which no sanitizer sees.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

# The rooms that read what users give them. In the `address` build they tell libFuzzer which branches an input took.
set(BERM_FUZZED_ROOMS files site scenario recording pipe batch wizard)
if(NOT BERM_SANITIZE MATCHES "address")
    set(BERM_FUZZED_ROOMS "")
endif()

# Sources that include these libraries do without some checks of pointers. The address sanitizer still sees their loads
# and stores.
# - Highway: each check keeps a vector out of the registers, and a source then takes many minutes and 3 GB to compile.
# - Thrust: it passes its empty tag types through null pointers.
function(berm_spare_libraries)
    if(NOT BERM_SANITIZE MATCHES "undefined")
        return()
    endif()
    foreach(source IN LISTS ARGN)
        file(STRINGS "${source}" spared REGEX "^#include <(hwy/foreach_target.h|thrust/)")
        if(spared)
            # Not COMPILE_OPTIONS, which a room may set anew.
            set_property(SOURCE "${source}" PROPERTY COMPILE_FLAGS
                         -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
        endif()
    endforeach()
endfunction()
