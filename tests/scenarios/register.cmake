# Each scenario and trace is one test, named after its path, such as scenarios/guard/chase.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     scenarios/*.scenario.json traces/*.trace.json)
foreach(file IN LISTS files)
    string(REGEX REPLACE "\\.(scenario|trace)\\.json$" "" name ${file})
    add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND vigil test tests/${file} --jobs 1 --output ${PROJECT_BINARY_DIR}/test-report)
endforeach()

# The README tells users to run this, so no scenario may hold on its own seed alone.
add_test(NAME many-seeds WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND vigil test tests/scenarios --seeds 20 --jobs 1 --output ${PROJECT_BINARY_DIR}/test-report/many-seeds)

# A short hunt for whatever the scenarios did not think of.
add_test(NAME hunt/demo WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND vigil hunt demo --steps 100000 --jobs 1 --output ${PROJECT_BINARY_DIR}/test-report)

add_test(NAME pinned COMMAND ${CMAKE_COMMAND} -DVIGIL=$<TARGET_FILE:vigil> -P ${CMAKE_CURRENT_LIST_DIR}/pinned.cmake)
