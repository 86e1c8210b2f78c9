# The engine and its tests alone, for platforms on which the game does not run.
cmake_minimum_required(VERSION 3.25)
project(engine_tests LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

# A cross compiler must not see the rest of /usr/include.
foreach(library nlohmann doctest)
    file(COPY /usr/include/${library} DESTINATION ${PROJECT_BINARY_DIR}/prefix/include)
endforeach()
file(COPY /usr/share/cmake/nlohmann_json DESTINATION ${PROJECT_BINARY_DIR}/prefix/share/cmake)
set(nlohmann_json_DIR ${PROJECT_BINARY_DIR}/prefix/share/cmake/nlohmann_json)
include(${root}/cmake/compiler.cmake)
add_subdirectory(${root}/ai ai EXCLUDE_FROM_ALL)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ${root}/tests/ai/*.cpp)
add_executable(test-ai ${root}/tests/main.cpp ${sources})
set_source_files_properties(${root}/tests/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test-ai PRIVATE ${root} ${PROJECT_BINARY_DIR}/prefix/include)
target_compile_definitions(test-ai PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(test-ai PRIVATE -O0)
target_link_libraries(test-ai PRIVATE vigil::ai Threads::Threads)

enable_testing()
add_test(NAME ai COMMAND test-ai WORKING_DIRECTORY ${root})
