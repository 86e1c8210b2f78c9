find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(vigil_ai STATIC ${sources})
add_library(vigil::ai ALIAS vigil_ai)
target_compile_features(vigil_ai PUBLIC cxx_std_20)
target_include_directories(vigil_ai PUBLIC include PRIVATE src)
target_link_libraries(vigil_ai PRIVATE nlohmann_json::nlohmann_json)
