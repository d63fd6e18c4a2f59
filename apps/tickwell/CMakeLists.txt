find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
pkg_check_modules(program_libraries REQUIRED IMPORTED_TARGET libutf8proc libedit sqlite3)

find_path(TICKWELL_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js DOC "The folder of Chart.js 3" REQUIRED)
tickwell_embed(chart.inc ${TICKWELL_CHART_JS} chart.min.js)
file(GLOB own_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} starter/* web/*.js web/*.css web/*.html)
tickwell_embed(own_files.inc ${CMAKE_CURRENT_SOURCE_DIR} ${own_files})

# Everything but main, so that the tests can link it.
add_library(tickwell-app STATIC)
tickwell_configure(tickwell-app)
tickwell_add_folders(tickwell-app commands storage report server cli)
# Beast compiles slowly, so it is kept to this file.
set_source_files_properties(server/transport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tickwell-app PUBLIC .)
target_include_directories(tickwell-app SYSTEM PUBLIC ${RAPIDJSON_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(tickwell-app PUBLIC tickwell fmt::fmt PRIVATE TBB::tbb Boost::headers Threads::Threads PkgConfig::program_libraries)

add_executable(tickwell-program main.cpp)
tickwell_configure(tickwell-program)
set_target_properties(tickwell-program PROPERTIES OUTPUT_NAME tickwell)
target_compile_definitions(tickwell-program PRIVATE TICKWELL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickwell-program PRIVATE tickwell-app CLI11::CLI11)
