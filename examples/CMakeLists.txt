# Each example is a test: it must print what its .out file says.
function(tickwell_example name)
    add_executable(example-${name} ${name}.cpp)
    tickwell_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE tickwell::tickwell)
    add_test(NAME example.${name}
        COMMAND sh -c "$<TARGET_FILE:example-${name}> | diff ${name}.out -"
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

foreach(name focus custom_condition stat_system)
    tickwell_example(${name})
endforeach()
