find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC celview_viewer GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PUBLIC CELVIEW_BINARY="$<TARGET_FILE:celview>"
                                               CELVIEW_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC -O0)
target_precompile_headers(test_support PRIVATE ../cmake/precompiled.h <gmock/gmock.h>)
add_dependencies(test_support celview)

# unit: in process, without GL. image: analytic results from the shipped binary. command: the CLI and the window.
foreach(suite unit image command)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
    if(NOT CELVIEW_SOFTWARE_BACKEND)
        list(FILTER sources EXCLUDE REGEX "rasterizer_test.cpp$")
    endif()
    add_executable(${suite}_tests ${sources})
    target_link_libraries(${suite}_tests PRIVATE test_support)
    target_precompile_headers(${suite}_tests REUSE_FROM test_support)
    # Mesa leaks, and is unloaded before its stack frames can be symbolized, so only the suite without GL detects leaks.
    string(COMPARE EQUAL ${suite} unit finds_leaks)
    gtest_discover_tests(${suite}_tests DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 300 ENVIRONMENT ASAN_OPTIONS=detect_leaks=${finds_leaks})
endforeach()

# thread: the thread pool and the loader. It links no GL or UI module, which keeps the ThreadSanitizer build short.
file(GLOB sources CONFIGURE_DEPENDS thread/*.cpp)
add_executable(thread_tests ${sources} ../src/viewer/async_loader.cpp)
target_link_libraries(thread_tests PRIVATE celview_app GTest::gmock GTest::gtest_main)
target_compile_options(thread_tests PRIVATE -O0)
gtest_discover_tests(thread_tests DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

if(NOT CELVIEW_SANITIZE)
    # Repeats the image tests on the minimum supported driver, which disables the optional and llvmpipe fast paths.
    add_test(NAME ImageTestsOnPlainOpenGL33 COMMAND image_tests)
    set_tests_properties(ImageTestsOnPlainOpenGL33 PROPERTIES COST 100 ENVIRONMENT
        "force_gl_renderer=plain;MESA_GL_VERSION_OVERRIDE=3.3;MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control -GL_ARB_multi_draw_indirect -GL_ARB_shader_image_load_store")

    # Runs them on the GPU's render path, with all extensions.
    add_test(NAME ImageTestsWithGpuProfile COMMAND image_tests)
    set_tests_properties(ImageTestsWithGpuProfile PROPERTIES COST 100 ENVIRONMENT CELVIEW_DEVICE_PROFILE=gpu)

    # Uses Debian's Python, which provides Selenium and jsonschema.
    foreach(name page_import page_input page_storage page_view schema)
        add_test(NAME ${name}_test COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/python/${name}_test.py"
                                           $<TARGET_FILE:celview>)
    endforeach()
endif()

if(CELVIEW_FUZZ)
    add_executable(fuzz fuzz/fuzz.cpp)
    target_include_directories(fuzz PRIVATE .)
    target_link_libraries(fuzz PRIVATE celview_export)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
