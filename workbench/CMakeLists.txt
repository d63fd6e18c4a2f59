# The workbench has no terminal, socket, database or thread, so that a web page can host it too.
pkg_check_modules(workbench_libraries REQUIRED IMPORTED_TARGET libutf8proc)

tickwell_embed(starter.inc ${CMAKE_CURRENT_SOURCE_DIR} starter/Courage.json starter/Oak_Club.json starter/Shy_Sheep.json starter/courage.tick)
tickwell_embed(markup.inc ${PROJECT_SOURCE_DIR} web/live.html web/live.css web/style.css)
tickwell_bundle(chart.min=charts/library.js live=live/live.jsx report=reports/report.jsx)
tickwell_embed(scripts.inc ${CMAKE_CURRENT_BINARY_DIR} web/chart.min.js web/live.js web/report.js)

add_library(tickwell-workbench STATIC)
tickwell_configure(tickwell-workbench)
tickwell_add_folders(tickwell-workbench base commands report replay survey duel study diff findings desk)
target_include_directories(tickwell-workbench PUBLIC .)
target_include_directories(tickwell-workbench SYSTEM PUBLIC ${RAPIDJSON_INCLUDE_DIRS} ${TICKWELL_FAST_FLOAT} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(tickwell-workbench PUBLIC tickwell fmt::fmt PRIVATE PkgConfig::workbench_libraries)
