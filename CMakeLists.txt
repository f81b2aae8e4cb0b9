cmake_minimum_required(VERSION 3.25)
project(celview VERSION 0.1.0 DESCRIPTION "A real-time toon renderer for tile-based scenes" LANGUAGES C CXX)

option(CELVIEW_TESTS "Build the tests" ON)
option(CELVIEW_SOFTWARE_BACKEND "Build src/render/software, which speeds up rendering on llvmpipe" ON)
option(CELVIEW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CELVIEW_SANITIZE_THREADS "Build with ThreadSanitizer; excludes CELVIEW_SANITIZE" OFF)
option(CELVIEW_FUZZ "Also build the fuzzer; needs clang" OFF)
# A unity build is about three times as fast from nothing. scripts/sanitize compiles each file alone, which finds the
# missing includes that a unity build hides.
option(CMAKE_UNITY_BUILD "Compile each module as one translation unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/dependencies.cmake)
add_compile_options(-Wall -Wextra -Wpedantic -fno-math-errno -fno-trapping-math)
add_compile_definitions(GLFW_INCLUDE_NONE)
if(CELVIEW_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS CELVIEW_SANITIZED)
    add_link_options(-fsanitize=address,undefined)
endif()
if(CELVIEW_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread -g1)
    add_link_options(-fsanitize=thread)
endif()
if(CELVIEW_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Embeds files in the binary, and defines the C++ function `function_name`, which lists them. Each of ARGN is NAME=PATH.
function(celview_embed_files function_name)
    list(TRANSFORM ARGN REPLACE "^[^=]+=" "" OUTPUT_VARIABLE paths)
    set(output "${CMAKE_BINARY_DIR}/embedded/${function_name}.cpp")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function_name}" "-DFILES=${ARGN}"
                -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
        DEPENDS ${paths} cmake/embed.cmake
        COMMENT "Embedding ${function_name}"
        VERBATIM)
    target_sources(celview_embedded PRIVATE "${output}")
endfunction()

function(celview_embed_directory function_name directory)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/${directory}" "${directory}/*")
    list(TRANSFORM names REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/${directory}/\\1")
    celview_embed_files(${function_name} ${names})
endfunction()

add_library(celview_embedded STATIC)
target_include_directories(celview_embedded PUBLIC src)
set_target_properties(celview_embedded PROPERTIES UNITY_BUILD OFF)
celview_embed_directory(getEmbeddedShaders shaders)
celview_embed_directory(getEmbeddedAssets assets)
celview_embed_files(getEmbeddedFonts "text=${CELVIEW_FONT}")

# One library for each directory of src. It may include only its own headers and those of the modules that it DEPENDS
# on, directly or not; the build checks that. Files that match the regular expression EXCLUDE are not built.
function(celview_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "EXCLUDE" "DEPENDS;LIBRARIES")
    set(target celview_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${name}/*.cpp" "src/${name}/*.h")
    if(module_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${module_EXCLUDE}")
    endif()
    add_library(${target} OBJECT ${sources})
    target_sources(${target} INTERFACE $<TARGET_OBJECTS:${target}>)

    set(visible_modules ${name})
    foreach(dependency ${module_DEPENDS})
        target_link_libraries(${target} PUBLIC celview_${dependency})
        get_target_property(inherited_modules celview_${dependency} CELVIEW_VISIBLE_MODULES)
        list(APPEND visible_modules ${inherited_modules})
    endforeach()
    list(REMOVE_DUPLICATES visible_modules)
    set_target_properties(${target} PROPERTIES CELVIEW_VISIBLE_MODULES "${visible_modules}")
    target_link_libraries(${target} PUBLIC ${module_LIBRARIES})

    set(stamp "${CMAKE_BINARY_DIR}/${target}_includes.stamp")
    add_custom_command(
        OUTPUT "${stamp}"
        COMMAND "${CMAKE_COMMAND}" "-DMODULE_DIRECTORY=${PROJECT_SOURCE_DIR}/src/${name}"
                "-DVISIBLE_MODULES=${visible_modules}" "-DSTAMP=${stamp}" -P "${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake"
        DEPENDS ${sources} cmake/check_includes.cmake
        COMMENT "Checking the includes of src/${name}"
        VERBATIM)
    target_sources(${target} PRIVATE "${stamp}")

    if(name STREQUAL "core")
        target_precompile_headers(${target} PRIVATE cmake/precompiled.h)
    else()
        target_precompile_headers(${target} REUSE_FROM celview_core)
    endif()
endfunction()

celview_add_module(core LIBRARIES celview_embedded fmt::fmt glm::glm nlohmann_json::nlohmann_json Threads::Threads
                                  PkgConfig::RapidJSON ${CELVIEW_B64})
target_include_directories(celview_core SYSTEM PRIVATE "${CELVIEW_ASIO_HEADERS}" "${CELVIEW_UTFCPP_HEADERS}")
celview_add_module(platform DEPENDS core LIBRARIES OpenGL::EGL)
celview_add_module(io DEPENDS platform LIBRARIES PkgConfig::libdeflate PkgConfig::libxxhash PkgConfig::spng)
# Draco comes last: Debian's exports an older tinygltf of its own, whose classes have another layout.
celview_add_module(assets DEPENDS io LIBRARIES meshoptimizer::meshoptimizer PkgConfig::stb PkgConfig::tinygltf
                                               PkgConfig::tinyobjloader PkgConfig::draco)
celview_add_module(scene DEPENDS io LIBRARIES PkgConfig::libzstd PkgConfig::pugixml)
celview_add_module(document DEPENDS scene)
celview_add_module(geometry DEPENDS scene assets)
celview_add_module(world DEPENDS document geometry)
celview_add_module(app DEPENDS world)
celview_add_module(gl DEPENDS io LIBRARIES glad)
if(CELVIEW_SOFTWARE_BACKEND)
    celview_add_module(render DEPENDS world gl EXCLUDE "/src/render/no_software_backend.cpp$")
    target_compile_options(celview_render PUBLIC -Wno-psabi)  # Wide vectors are passed only to inline functions.
else()
    celview_add_module(render DEPENDS world gl EXCLUDE "/src/render/software/")
endif()
if(CELVIEW_SANITIZE)
    # Without optimization, these inner loops would take most of the sanitized tests' time.
    set_source_files_properties(
        src/geometry/bounding_tree.cpp src/geometry/coverage_preservation.cpp src/geometry/edge_collapse.cpp
        src/geometry/mesh_simplification.cpp src/render/software/bin_rasterizer.cpp
        PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
celview_add_module(export DEPENDS app render)
celview_add_module(viewer DEPENDS export LIBRARIES glfw imgui)
celview_add_module(cli DEPENDS viewer LIBRARIES CLI11::CLI11)
set_source_files_properties(src/cli/main.cpp PROPERTIES COMPILE_DEFINITIONS
                            "CELVIEW_VERSION=\"${PROJECT_VERSION}\";CELVIEW_LIBRARIES=\"${library_versions}\"")

add_executable(celview)
target_link_libraries(celview PRIVATE celview_cli)
include(cmake/install.cmake)

if(CELVIEW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
