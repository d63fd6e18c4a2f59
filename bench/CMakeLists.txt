add_executable(tickwell-bench main.cpp)
tickwell_configure(tickwell-bench)
target_link_libraries(tickwell-bench PRIVATE tickwell fmt::fmt TBB::tbb)
target_compile_definitions(tickwell-bench PRIVATE TICKWELL_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
