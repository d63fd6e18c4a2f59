find_package(tl-expected REQUIRED)
find_package(hwy REQUIRED)
# Debian's CMake file for libzip is broken.
pkg_check_modules(tickwell_libraries REQUIRED IMPORTED_TARGET libzip libutf8proc libzstd)

add_library(tickwell)
add_library(tickwell::tickwell ALIAS tickwell)
tickwell_configure(tickwell)
# Programs keep working from one release to the next, but must be compiled again.
set_target_properties(tickwell PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION} WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(NOT EMSCRIPTEN)
    set_target_properties(tickwell PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
# Without this, position-independent code may not inline its own functions.
target_compile_options(tickwell PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
tickwell_add_folders(tickwell core ecs save pack time stats gear effects damage interactions npc net world check)
# Highway includes this file once for each instruction set. Its vectors are far slower than plain loops unless they are
# inlined, so it is optimised in debug builds too.
set_source_files_properties(stats/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Debug,None>>:-O1>)

set(base_pack ${PROJECT_SOURCE_DIR}/packs/base)
file(GLOB_RECURSE base_files CONFIGURE_DEPENDS RELATIVE ${base_pack} ${base_pack}/Server/*.json)
tickwell_embed(base_pack.inc ${base_pack} ${base_files})
tickwell_embed(vocabulary.inc ${CMAKE_CURRENT_SOURCE_DIR}/check vocabulary.json)

target_compile_features(tickwell PUBLIC cxx_std_20)
target_include_directories(tickwell PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(tickwell SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded ${RAPIDJSON_INCLUDE_DIRS} ${TICKWELL_FAST_FLOAT})
target_link_libraries(tickwell PUBLIC tl::expected PRIVATE fmt::fmt hwy::hwy PkgConfig::tickwell_libraries)
