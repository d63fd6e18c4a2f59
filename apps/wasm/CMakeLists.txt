# The two hosts in WebAssembly. Their C++ is plain, so that the linter can read it in a native build too.
if(NOT EMSCRIPTEN)
    add_library(tickwell-wasm-hosts OBJECT EXCLUDE_FROM_ALL)
    tickwell_configure(tickwell-wasm-hosts)
    tickwell_add_folders(tickwell-wasm-hosts command page)
    target_link_libraries(tickwell-wasm-hosts PRIVATE tickwell-cli)
    return()
endif()

# Takes a folder here. What its C++ calls in JavaScript is in that folder's imports.js.
function(tickwell_add_host name)
    add_executable(tickwell-${name})
    tickwell_configure(tickwell-${name})
    tickwell_add_folders(tickwell-${name} ${name})
    set(imports ${CMAKE_CURRENT_SOURCE_DIR}/${name}/imports.js)
    set_target_properties(tickwell-${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs LINK_DEPENDS ${imports})
    # With memory that grows, an allocation that fails is a std::bad_alloc, as on any other computer.
    target_link_options(tickwell-${name} PRIVATE -O2 -Wno-version-check --js-library=${imports} -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB ${ARGN})
endfunction()

tickwell_add_host(command -sENVIRONMENT=node -sNODERAWFS -sMAXIMUM_MEMORY=4GB -sEXIT_RUNTIME -sINVOKE_RUN=0
    -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)
target_link_libraries(tickwell-command PRIVATE tickwell-cli)

tickwell_add_host(page -sENVIRONMENT=worker --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,_put_file,_list_file,_file_bytes,_answer
    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,stringToNewUTF8,UTF8ToString)
target_link_libraries(tickwell-page PRIVATE tickwell-workbench)
