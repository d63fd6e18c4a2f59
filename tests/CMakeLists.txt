find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET libzip libzstd)
include(GoogleTest)

function(tickwell_add_tests target)
    add_executable(${target})
    tickwell_configure(${target})
    tickwell_add_folders(${target} ${ARGN})
    target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE TICKWELL_ROOT="${PROJECT_SOURCE_DIR}")
    # Optimising the tests' own code fully takes far longer than running them. The library keeps its level.
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
    target_link_libraries(${target} PRIVATE GTest::gmock_main)
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# The library and the workbench. That this links shows that they need no SQLite, libedit, TBB or Boost.
tickwell_add_tests(tickwell-tests ecs pack time stats effects damage interactions npc save net world check workbench)
target_link_libraries(tickwell-tests PRIVATE tickwell-workbench hwy::hwy PkgConfig::test_libraries)

# It replaces operator new, and so is a program of its own.
tickwell_add_tests(tickwell-memory-tests memory)
target_include_directories(tickwell-memory-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tickwell-memory-tests PRIVATE tickwell)

# `./dev verify releases` builds these against two releases. They stand here for the linter.
add_library(tickwell-release-checks OBJECT EXCLUDE_FROM_ALL releases/client.cpp releases/server.cpp)
tickwell_configure(tickwell-release-checks)
target_link_libraries(tickwell-release-checks PRIVATE tickwell)

if(NOT TICKWELL_BUILD_PROGRAM)
    return()
endif()

tickwell_add_tests(tickwell-app-tests app)
target_link_libraries(tickwell-app-tests PRIVATE tickwell-app PkgConfig::program_libraries)

file(GLOB scenarios CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scenarios/*/*.tick)
foreach(scenario IN LISTS scenarios ITEMS ../packs/arena/sentry.tick ../packs/arcana/caster.tick ../packs/farm/live.tick)
    add_test(NAME ${scenario} COMMAND tickwell-program run ${CMAKE_CURRENT_SOURCE_DIR}/${scenario} --quiet)
endforeach()
