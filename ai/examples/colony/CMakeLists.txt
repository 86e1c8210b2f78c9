# Copy this folder anywhere, and it builds against an installed Vigil.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET vigil::ai)
    project(colony LANGUAGES CXX)
    find_package(vigil 0.2 REQUIRED)
    enable_testing()
endif()
find_package(Threads REQUIRED)

add_library(colony_game STATIC world.cpp behaviour.cpp)
target_include_directories(colony_game PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(colony_game PUBLIC vigil::ai Threads::Threads)

add_executable(example-colony main.cpp)
target_link_libraries(example-colony PRIVATE colony_game)
add_test(NAME example-colony COMMAND example-colony WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(colony-playtest playtest.cpp)
target_link_libraries(colony-playtest PRIVATE colony_game vigil::ai_tools)
