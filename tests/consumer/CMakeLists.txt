# A project of its own, which `./dev verify install` builds outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FETCH_FROM)
    include(FetchContent)
    FetchContent_Declare(tickwell GIT_REPOSITORY ${FETCH_FROM} GIT_TAG HEAD)
    FetchContent_MakeAvailable(tickwell)
    get_target_property(leaked tickwell INTERFACE_COMPILE_OPTIONS)
    if(leaked OR CMAKE_BUILD_TYPE OR TARGET tickwell-program OR DEFINED CLI11_DIR OR DEFINED GTest_DIR)
        message(FATAL_ERROR "As a subproject, Tickwell must bring only its library")
    endif()
else()
    find_package(tickwell REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tickwell::tickwell)
