# Builds the dependencies that have no working CMake build, laid out as Debian installs them.
cmake_minimum_required(VERSION 3.25)
project(loose LANGUAGES C CXX)
find_package(Freetype REQUIRED)

file(GLOB headers ${SOURCES}/libstb/stb_*.h)
install(FILES ${headers} DESTINATION include/stb)
file(WRITE ${PROJECT_BINARY_DIR}/stb.c "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n"
                                       "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(stb PRIVATE ${SOURCES}/libstb)

add_library(b64 STATIC ${SOURCES}/libb64/src/cdecode.c)
target_include_directories(b64 PRIVATE ${SOURCES}/libb64/include)
install(DIRECTORY ${SOURCES}/libb64/include/b64 TYPE INCLUDE)

file(GLOB sources ${SOURCES}/zlib/*.c)
list(FILTER sources EXCLUDE REGEX "/gz")
add_library(z STATIC ${sources})
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h TYPE INCLUDE)

set(imgui ${SOURCES}/imgui)
file(GLOB sources ${imgui}/imgui*.cpp ${imgui}/misc/cpp/*.cpp
     ${imgui}/misc/freetype/*.cpp ${imgui}/backends/imgui_impl_opengl2.cpp)
list(FILTER sources EXCLUDE REGEX "demo")
add_library(imgui STATIC ${sources})
target_include_directories(imgui PRIVATE ${imgui} ${SOURCES}/libstb ${PROJECT_BINARY_DIR})
file(CREATE_LINK ${SOURCES}/libstb ${PROJECT_BINARY_DIR}/stb SYMBOLIC)
target_link_libraries(imgui PRIVATE Freetype::Freetype)
file(GLOB headers ${imgui}/*.h ${imgui}/misc/cpp/*.h ${imgui}/misc/freetype/*.h)
install(FILES ${headers} DESTINATION include/imgui)
install(FILES ${imgui}/backends/imgui_impl_opengl2.h DESTINATION include/imgui/backends)

install(TARGETS stb b64 z imgui)
