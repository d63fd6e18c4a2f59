# What every target of the project is compiled with. All of it is private, so none reaches a consumer.
function(tickwell_configure target)
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise)
    else()
        # A fused multiply-add would round differently from one machine to the next.
        target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wno-overlength-strings
            # g++ 12 sees overlapping copies and unset members in std::string that are not there.
            $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
            # Clang 19 reports what libstdc++ 12's own stable_sort uses.
            $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
            $<$<BOOL:${TICKWELL_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# Adds each folder's sources as one translation unit, which builds and lints several times faster.
function(tickwell_add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Writes `name` in the build folder: an initialiser list of {relative path, contents} for the given files.
function(tickwell_embed name root)
    set(entries "")
    foreach(file IN LISTS ARGN)
        file(READ ${root}/${file} hex HEX)
        file(SIZE ${root}/${file} size)
        string(REGEX REPLACE "(................................................................)" "\\1\"\n\"" hex "${hex}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" hex "${hex}")
        string(APPEND entries "{\"${file}\", {\"${hex}\", ${size}}},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${file})
    endforeach()
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name} CONTENT "@entries@" @ONLY)
endfunction()

# Joins each of these modules of web/, given as OUTPUT=SOURCE, with what it imports, into web/ in the build folder. That
# happens while CMake configures, because tickwell_embed reads the result then.
function(tickwell_bundle)
    find_program(TICKWELL_ESBUILD esbuild REQUIRED)
    if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/chart.js)
        message(FATAL_ERROR "The reports' libraries are missing. Run `npm ci --omit=dev` in ${PROJECT_SOURCE_DIR}.")
    endif()
    set(web ${PROJECT_SOURCE_DIR}/web)
    file(GLOB modules CONFIGURE_DEPENDS ${web}/live/* ${web}/charts/* ${web}/common/* ${web}/reports/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules} ${PROJECT_SOURCE_DIR}/package-lock.json)
    execute_process(
        COMMAND ${TICKWELL_ESBUILD} ${ARGN} --bundle --minify --target=es2022 --log-level=warning --outdir=${CMAKE_CURRENT_BINARY_DIR}/web
        WORKING_DIRECTORY ${web}
        COMMAND_ERROR_IS_FATAL ANY)
endfunction()
