# This folder stands alone: build it by itself, add it as a subdirectory, or install it and find_package(vigil).
cmake_minimum_required(VERSION 3.25)
if(NOT PROJECT_NAME STREQUAL "vigil")
    project(vigil VERSION 0.2.0 LANGUAGES CXX DESCRIPTION "Behaviour trees for games")
endif()
option(VIGIL_EXAMPLES "Build the library's examples" ${PROJECT_IS_TOP_LEVEL})
option(VIGIL_INSTALL_LIBRARY "Install the library and its CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(nlohmann_json 3.11 REQUIRED)

# A folder with include/ and src/ is the target vigil::NAME.
function(vigil_library name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/src/*.cpp)
    add_library(vigil_${name} STATIC ${sources})
    add_library(vigil::${name} ALIAS vigil_${name})
    # Games often keep their logic in a shared library.
    set_target_properties(vigil_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    # The first keeps inlining in such code; without the second, results would depend on the processor.
    target_compile_options(vigil_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
                                                 $<$<CXX_COMPILER_ID:GNU,Clang>:-ffp-contract=off>)
    target_compile_features(vigil_${name} PUBLIC cxx_std_20)
    target_include_directories(vigil_${name} PUBLIC $<BUILD_INTERFACE:${folder}/include> PRIVATE ${folder}/src)
    # Another project's warning flags are for its own code.
    if(NOT CMAKE_PROJECT_NAME STREQUAL "vigil")
        set_target_properties(vigil_${name} PROPERTIES SYSTEM ON)
    endif()
    if(COMMAND vigil_unite)
        vigil_unite(vigil_${name})
    endif()
    if(VIGIL_INSTALL_LIBRARY)
        install(TARGETS vigil_${name} EXPORT vigil INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
    endif()
endfunction()

if(VIGIL_INSTALL_LIBRARY)
    include(GNUInstallDirs)
endif()

vigil_library(ai ${CMAKE_CURRENT_SOURCE_DIR})
# It is all headers and shows in none of ours, so users of the installed package do not need it.
target_link_libraries(vigil_ai PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

vigil_library(ai_tools ${CMAKE_CURRENT_SOURCE_DIR}/tools)
target_link_libraries(vigil_ai_tools PUBLIC vigil_ai)
# Windows' macros would rename things in the files that follow it.
set_source_files_properties(tools/src/files/replace.cpp tools/src/recording/mapped_file.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The panels must be compiled with the game's own Dear ImGui and its settings, so vigil::ai_imgui brings their
# sources into the target that links it. Only our own game builds them as a library.
file(GLOB_RECURSE panel_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/imgui/src imgui/src/*.cpp)
add_library(vigil_ai_imgui_sources INTERFACE)
set_target_properties(vigil_ai_imgui_sources PROPERTIES EXPORT_NAME ai_imgui SYSTEM ON)
target_link_libraries(vigil_ai_imgui_sources INTERFACE vigil_ai_tools)
target_include_directories(vigil_ai_imgui_sources INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/imgui/include>)
# One unit, as a system header: the game's warning flags are for its own code.
function(vigil_gather_panels folder sources_folder)
    list(TRANSFORM panel_sources REPLACE ".+" "#include \"${sources_folder}/\\0\"\n" OUTPUT_VARIABLE lines)
    string(CONCAT text "#ifdef __GNUC__\n#pragma GCC system_header\n#else\n#pragma warning(push, 0)\n#endif\n" ${lines})
    file(CONFIGURE OUTPUT ${folder}/vigil_imgui.inc CONTENT "${text}" @ONLY)
    file(CONFIGURE OUTPUT ${folder}/vigil_imgui.cpp CONTENT "#include \"vigil_imgui.inc\"\n" @ONLY)
endfunction()
vigil_gather_panels(panels ${CMAKE_CURRENT_SOURCE_DIR}/imgui/src)
target_sources(vigil_ai_imgui_sources INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/panels/vigil_imgui.cpp>
                                                $<INSTALL_INTERFACE:share/vigil/imgui/vigil_imgui.cpp>)
if(VIGIL_INSTALL_LIBRARY)
    install(TARGETS vigil_ai_imgui_sources EXPORT vigil INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY imgui/include/ TYPE INCLUDE)
    vigil_gather_panels(installed_panels .)
    install(DIRECTORY imgui/src/ ${CMAKE_CURRENT_BINARY_DIR}/installed_panels/ DESTINATION share/vigil/imgui)
endif()
if(CMAKE_PROJECT_NAME STREQUAL "vigil" AND VIGIL_WINDOW)
    block()
        set(VIGIL_INSTALL_LIBRARY OFF)
        vigil_library(ai_imgui ${CMAKE_CURRENT_SOURCE_DIR}/imgui)
    endblock()
    target_link_libraries(vigil_ai_imgui PUBLIC vigil_ai_tools)
else()
    add_library(vigil::ai_imgui ALIAS vigil_ai_imgui_sources)
endif()

if(VIGIL_EXAMPLES)
    enable_testing()
    find_package(Threads REQUIRED)
    foreach(name first_tree enemy tour)
        add_executable(example-${name} examples/${name}.cpp)
        target_link_libraries(example-${name} PRIVATE vigil::ai Threads::Threads)
        add_test(NAME example-${name} COMMAND example-${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/examples)
    endforeach()
    add_subdirectory(examples/colony)
endif()

if(VIGIL_INSTALL_LIBRARY)
    include(CMakePackageConfigHelpers)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/vigil)
    install(EXPORT vigil NAMESPACE vigil:: FILE vigil-config.cmake DESTINATION ${package})
    write_basic_package_version_file(vigil-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vigil-config-version.cmake DESTINATION ${package})
endif()
