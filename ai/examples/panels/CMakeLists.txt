# A game with its own Dear ImGui. Build it against the installed package:
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/sheep
cmake_minimum_required(VERSION 3.25)
project(sheep CXX)

if(NOT TARGET vigil::ai_imgui)
    find_package(vigil 0.2 REQUIRED)
endif()
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

add_executable(sheep sheep.cpp)
target_link_libraries(sheep PRIVATE vigil::ai_imgui PkgConfig::imgui glfw OpenGL::GL)
target_compile_definitions(sheep PRIVATE SHEEP_TREE="${CMAKE_CURRENT_SOURCE_DIR}/sheep.json")
