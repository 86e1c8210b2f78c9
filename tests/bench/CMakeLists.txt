file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT VIGIL_WINDOW)
    list(FILTER sources EXCLUDE REGEX "/bench/frame")
endif()
add_executable(vigil-bench ${sources})
target_link_libraries(vigil-bench PRIVATE test_support vigil_import $<TARGET_NAME_IF_EXISTS:vigil_tools>
                                          box2d::box2d CLI11::CLI11)
vigil_unite(vigil-bench)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
