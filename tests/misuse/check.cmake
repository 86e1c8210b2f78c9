# Each misuse in nodes.cpp must be refused with words that say what to write.
if(COMPILER_ID MATCHES Clang)
    set(flags -ferror-limit=0)
endif()
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only ${flags} -I${CMAKE_CURRENT_LIST_DIR}/../../ai/include
                        ${CMAKE_CURRENT_LIST_DIR}/nodes.cpp ERROR_VARIABLE output)
# Compilers quote the source too, so only their own lines count.
string(REGEX MATCHALL "error: static[ _]assert[^\n]*" errors "${output}")
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/nodes.cpp cases REGEX "// says: ")
string(REGEX MATCHALL "// says: [^;]*" cases "${cases}")
foreach(case IN LISTS cases)
    string(REPLACE "// says: " "" wanted "${case}")
    string(FIND "${errors}" "${wanted}" found)
    if(found EQUAL -1)
        message(SEND_ERROR "no static_assert says: ${wanted}")
    endif()
endforeach()
