find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
foreach(library draco libdeflate libxxhash libzstd pugixml RapidJSON spng stb tinygltf tinyobjloader)
    pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
endforeach()

# Dear ImGui has no upstream build system, so only its file names are consistent across packages.
find_path(CELVIEW_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(CELVIEW_IMGUI imgui REQUIRED)
add_library(imgui INTERFACE)
target_include_directories(imgui SYSTEM INTERFACE "${CELVIEW_IMGUI_HEADERS}" "${CELVIEW_IMGUI_HEADERS}/backends")
target_link_libraries(imgui INTERFACE "${CELVIEW_IMGUI}" PkgConfig::stb glfw ${CMAKE_DL_LIBS})
file(STRINGS "${CELVIEW_IMGUI_HEADERS}/imgui.h" imgui_VERSION REGEX "define IMGUI_VERSION ")
string(REGEX MATCH "[0-9.]+" imgui_VERSION "${imgui_VERSION}")

foreach(library CLI11 draco fmt glfw3 glm imgui libdeflate libxxhash libzstd meshoptimizer nlohmann_json pugixml RapidJSON
        spng tinygltf tinyobjloader)
    list(APPEND library_versions "${library} ${${library}_VERSION}")
endforeach()
list(JOIN library_versions ", " library_versions)

find_path(CELVIEW_ASIO_HEADERS asio/thread_pool.hpp REQUIRED)
find_library(CELVIEW_B64 b64 REQUIRED)
find_path(CELVIEW_UTFCPP_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

find_file(CELVIEW_FONT Inter-Medium.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)

find_program(GLAD glad REQUIRED)
set(glad_directory "${CMAKE_BINARY_DIR}/glad")
string(JOIN "," glad_extensions GL_ARB_base_instance GL_ARB_clip_control GL_ARB_draw_indirect GL_ARB_multi_draw_indirect
            GL_ARB_shader_image_load_store GL_KHR_debug)
add_custom_command(
    OUTPUT "${glad_directory}/src/gl.c" "${glad_directory}/include/glad/gl.h"
    COMMAND "${GLAD}" --quiet --reproducible --api gl:core=3.3
            --extensions "${glad_extensions}"
            --out-path "${glad_directory}" c
    DEPENDS "${CMAKE_CURRENT_LIST_FILE}"
    VERBATIM)
add_library(glad STATIC "${glad_directory}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_directory}/include")
