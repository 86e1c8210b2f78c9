# The engine, built again as many games build: with no exceptions and no RTTI.
find_package(nlohmann_json 3.11 REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ai/src/*.cpp)
add_executable(test-bare main.cpp ${sources})
target_include_directories(test-bare PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/ai/include
                                             ${PROJECT_SOURCE_DIR}/ai/src)
target_link_libraries(test-bare PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(test-bare PRIVATE -fno-exceptions -fno-rtti -O0 -g0)
vigil_unite(test-bare)
add_test(NAME bare COMMAND test-bare WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
