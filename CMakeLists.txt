cmake_minimum_required(VERSION 3.25)
project(vigil VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "A top-down stealth game and sandbox for behaviour-tree NPCs")

# A project that pulls this one in wants the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
    add_subdirectory(ai)
    return()
endif()

option(VIGIL_WINDOW "Build the window, which needs SFML and Dear ImGui" ON)
option(VIGIL_TESTS "Build the tests and benchmarks" ON)

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/data.cmake)

add_subdirectory(ai)
add_subdirectory(game)
include(cmake/install.cmake)

if(VIGIL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
