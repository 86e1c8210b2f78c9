if(POLICY CMP0205)
    cmake_policy(SET CMP0205 NEW)
endif()

# Programs look for their data beside themselves, so the build folder links to it.
foreach(folder levels assets)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} COPY_ON_ERROR SYMBOLIC)
endforeach()

if(VIGIL_WINDOW)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/fonts)
    foreach(weight Regular SemiBold)
        find_file(VIGIL_FONT_${weight} Inter-${weight}.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
                  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES opentype/inter inter OTF)
        file(CREATE_LINK ${VIGIL_FONT_${weight}} ${PROJECT_BINARY_DIR}/fonts/Inter-${weight}.otf COPY_ON_ERROR SYMBOLIC)
    endforeach()
endif()
