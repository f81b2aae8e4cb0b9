# Fails if a file under MODULE_DIRECTORY includes a header of a module that is not in VISIBLE_MODULES. Otherwise it
# touches STAMP.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE sources "${MODULE_DIRECTORY}/*.cpp" "${MODULE_DIRECTORY}/*.h")
foreach(source ${sources})
    file(STRINGS "${source}" includes REGEX "^#include \"")
    foreach(include ${includes})
        string(REGEX REPLACE "^#include \"([^/\"]*).*" "\\1" module "${include}")
        if(NOT module IN_LIST VISIBLE_MODULES)
            list(JOIN VISIBLE_MODULES ", " expected)
            message(FATAL_ERROR "${source}: ${include} is not allowed here; expected a header of one of: ${expected}")
        endif()
    endforeach()
endforeach()
file(TOUCH "${STAMP}")
