berm_room(particles PUBLIC berm_core berm_device PRIVATE berm_lanes)

# Otherwise GCC copies a struct of several vectors through memory.
set_source_files_properties(sweep.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=2048>")
