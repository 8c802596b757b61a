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
endif()

if(BERM_SANITIZE MATCHES "thread")
    # This sanitizer does not see a load or store of more than 16 bytes, so the solvers are kept from wider vectors.
    add_compile_definitions("HWY_BROKEN_TARGETS=(HWY_AVX2|HWY_AVX3|HWY_AVX3_DL)")
    # An index past a vector's size but within its capacity, or an empty optional, which no sanitizer sees.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

# The rooms that read what users give them. In the `address` build they tell libFuzzer which branches an input took.
set(BERM_FUZZED_ROOMS files site scenario levelling recording pipe batch wizard)
if(NOT BERM_SANITIZE MATCHES "address")
    set(BERM_FUZZED_ROOMS "")
endif()

# A check of a pointer keeps its vector out of the registers, and one of Highway's sources then takes many minutes and
# 3 GB to compile. They do without those checks. The address sanitizer still sees their loads and stores.
function(berm_spare_vector_code)
    if(NOT BERM_SANITIZE MATCHES "undefined")
        return()
    endif()
    foreach(source IN LISTS ARGN)
        file(STRINGS "${source}" vectorised REGEX "hwy/foreach_target.h")
        if(vectorised)
            set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS
                         -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
        endif()
    endforeach()
endfunction()
