# Cross-builds for WebAssembly. scripts/web.sh puts Emscripten in build/emscripten, and the dependencies in
# build/web-prefix.
cmake_path(SET build NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build)
set(CMAKE_FIND_ROOT_PATH ${build}/web-prefix)
set(CMAKE_PREFIX_PATH ${build}/web-prefix)
include(${build}/emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake)
set(ENV{PKG_CONFIG_LIBDIR} ${build}/web-prefix/lib/pkgconfig)

# Nothing uses longjmp. Its default form clashes with these exceptions in Highway, which turns them off again.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -sSUPPORT_LONGJMP=0 -msimd128")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
