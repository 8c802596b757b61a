# The set-up itself: each planted fault must be reported, though it is in a child whose status and output are dropped.
if(NOT BERM_SANITIZE)
    # Never built: it gives clang-tidy their compile commands.
    add_library(berm_sanitizer_parts OBJECT EXCLUDE_FROM_ALL keep_loaded.cpp planted_faults.cpp)
    target_link_libraries(berm_sanitizer_parts PRIVATE berm_options)
    return()
endif()

add_executable(planted_faults planted_faults.cpp)
target_link_libraries(planted_faults PRIVATE berm_core)
target_compile_options(planted_faults PRIVATE -O0)

function(expect_report sanitizer name report)
    if(BERM_SANITIZE MATCHES ${sanitizer})
        set(careless "'$<TARGET_FILE:planted_faults>' ${name} >/dev/null 2>&1 || true")
        add_test(NAME Sanitizers.Catch${name} COMMAND sh -c "\"$0\" sh -c \"$1\" || echo status $?"
                                                      "${BERM_TEST_LAUNCHER}" "${careless}")
        set_tests_properties(Sanitizers.Catch${name} PROPERTIES PASS_REGULAR_EXPRESSION "${report}.*status 66")
    endif()
endfunction()

expect_report(address AReadPastTheEnd heap-buffer-overflow)
expect_report(address ALeak "detected memory leaks")
expect_report(undefined AnOverflow "signed integer overflow")
expect_report(thread ARaceAmongWorkers "data race")
