# A game's own project, on an installed Tickwell: cmake -S examples/rpg -B rpg -DCMAKE_PREFIX_PATH=~/.local
cmake_minimum_required(VERSION 3.25)
project(rpg CXX)

find_package(tickwell REQUIRED)
add_executable(rpg main.cpp)
target_link_libraries(rpg PRIVATE tickwell::tickwell)
