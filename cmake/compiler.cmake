option(VIGIL_WERROR "Treat warnings as errors" OFF)
set(VIGIL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-adds round differently, which would make a recording depend on the processor.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno)
# Definition structs are made with designated initialisers that leave most fields at their defaults.
add_compile_options(-Wno-missing-field-initializers)
# Clang's -Wconversion takes this in and GCC's does not; hold both, and clang-tidy, to the same rule.
add_compile_options(-Wno-sign-conversion)
# Clang warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC takes each file of a folder's unit for a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # These take any reference from a call on a temporary, and any list inside a `?:`, for dangling.
    add_compile_options(-Wno-dangling-reference -Wno-dangling-pointer)
endif()
if(MINGW)
    # Windows' object files hold too few sections for a folder's unit.
    add_compile_options(-Wa,-mbig-obj)
endif()
if(VIGIL_WERROR)
    add_compile_options(-Werror)
endif()
if(VIGIL_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=${VIGIL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${VIGIL_SANITIZE})
endif()

# With CMAKE_UNITY_BUILD each folder compiles as one unit, which is much quicker.
function(vigil_unite target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    get_target_property(home ${target} SOURCE_DIR)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
