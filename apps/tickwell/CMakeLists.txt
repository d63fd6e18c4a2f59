find_path(TICKWELL_CLI11 CLI/CLI.hpp DOC "The folder that has CLI/" REQUIRED)

# The commands that the native program shares with the one for Node. Each of those adds its own platform.
add_library(tickwell-cli OBJECT)
tickwell_configure(tickwell-cli)
tickwell_add_folders(tickwell-cli system files cli)
# CLI11 compiles slowly, and nothing else here needs it.
set_source_files_properties(cli/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tickwell-cli PUBLIC .)
target_include_directories(tickwell-cli SYSTEM PUBLIC ${TICKWELL_CLI11})
target_compile_definitions(tickwell-cli PUBLIC TICKWELL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickwell-cli PUBLIC tickwell-workbench)
if(EMSCRIPTEN)
    return()
endif()

find_package(TBB REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
pkg_check_modules(program_libraries REQUIRED IMPORTED_TARGET GLOBAL libedit sqlite3 libpq libcrypto libzstd)

# Everything but main, so that the tests can link it.
add_library(tickwell-app STATIC)
tickwell_configure(tickwell-app)
tickwell_add_folders(tickwell-app storage server cluster native)
# Beast compiles slowly, so it is kept to this file.
set_source_files_properties(server/transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(tickwell-app PUBLIC tickwell-cli PRIVATE TBB::tbb Boost::headers Threads::Threads PkgConfig::program_libraries)

add_executable(tickwell-program main.cpp)
tickwell_configure(tickwell-program)
set_target_properties(tickwell-program PROPERTIES OUTPUT_NAME tickwell)
target_link_libraries(tickwell-program PRIVATE tickwell-app)
