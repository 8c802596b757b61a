# Builds with clang's sanitizers. The presets `address` and `thread` set this, and `dev sanitize` and `dev fuzz` use them.

set(BERM_SANITIZE "" CACHE STRING "What -fsanitize is given: address,undefined or thread")

if(BERM_SANITIZE)
    add_compile_options(-fsanitize=${BERM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
    add_link_options(-fsanitize=${BERM_SANITIZE})
endif()

# The rooms that read what users give them. In the `address` build they tell libFuzzer which branches an input took.
set(BERM_FUZZED_ROOMS files site scenario levelling recording pipe batch wizard)
if(NOT BERM_SANITIZE MATCHES "address")
    set(BERM_FUZZED_ROOMS "")
endif()
