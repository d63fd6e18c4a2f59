find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
pkg_check_modules(program_libraries REQUIRED IMPORTED_TARGET GLOBAL libedit sqlite3)

# Everything but main, so that the tests can link it.
add_library(tickwell-app STATIC)
tickwell_configure(tickwell-app)
tickwell_add_folders(tickwell-app system storage server cli)
# Beast compiles slowly, so it is kept to this file.
set_source_files_properties(server/transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tickwell-app PUBLIC .)
target_link_libraries(tickwell-app PUBLIC tickwell-workbench PRIVATE TBB::tbb Boost::headers Threads::Threads PkgConfig::program_libraries)

add_executable(tickwell-program main.cpp)
tickwell_configure(tickwell-program)
set_target_properties(tickwell-program PROPERTIES OUTPUT_NAME tickwell)
target_compile_definitions(tickwell-app PUBLIC TICKWELL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickwell-program PRIVATE tickwell-app CLI11::CLI11)
