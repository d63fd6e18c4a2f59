# Each example is a test: it must print what its .out file says.
function(tickwell_example name)
    set(stem ${name})
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${name})
        set(stem ${name}/main)
    endif()
    add_executable(example-${name} ${stem}.cpp)
    tickwell_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE tickwell::tickwell)
    add_test(NAME example.${name}
        COMMAND sh -c "${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example-${name}> | diff --strip-trailing-cr ${stem}.out -"
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

foreach(name focus custom_condition stat_system second_phase predicting_client damage_stage channelled_step own_geometry rpg)
    tickwell_example(${name})
endforeach()

if(TICKWELL_ENTT)
    tickwell_example(inside_entt)
    target_include_directories(example-inside_entt SYSTEM PRIVATE ${TICKWELL_ENTT})
endif()
