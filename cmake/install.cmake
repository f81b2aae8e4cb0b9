# Install rules for `cmake --install` and CPack. The binary embeds its shaders, looks, demo and font.
include(GNUInstallDirs)

add_custom_command(
    TARGET celview POST_BUILD
    COMMAND celview manual > celview.1
    COMMAND celview completion > celview.bash
    COMMAND celview schema > scene.schema.json
    BYPRODUCTS celview.1 celview.bash scene.schema.json)

set(data_directory "${CMAKE_INSTALL_DATADIR}")
install(TARGETS celview)
install(FILES "${CMAKE_BINARY_DIR}/celview.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${CMAKE_BINARY_DIR}/celview.bash" DESTINATION "${data_directory}/bash-completion/completions"
        RENAME celview)
install(FILES "${CMAKE_BINARY_DIR}/scene.schema.json" DESTINATION "${data_directory}/celview")
install(FILES cmake/package/celview.desktop DESTINATION "${data_directory}/applications")
install(FILES cmake/package/celview.svg DESTINATION "${data_directory}/icons/hicolor/scalable/apps")
install(FILES README.md CHANGELOG.md LICENSE NOTICES.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY assets/demo assets/looks DESTINATION "${CMAKE_INSTALL_DOCDIR}/assets")

# The Debian copyright file of each package that is compiled into the binary.
foreach(package fonts-inter libasio-dev libcli11-dev libfmt-dev libglm-dev libimgui-dev libutfcpp-dev nlohmann-json3-dev
        python3-glad rapidjson-dev)
    if(EXISTS "/usr/share/doc/${package}/copyright")
        file(REAL_PATH "/usr/share/doc/${package}/copyright" copyright_file)
        install(FILES "${copyright_file}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses" RENAME "${package}.txt")
    endif()
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The celview project")
set(CPACK_PACKAGE_DESCRIPTION "Opens a level, tunes its outlines and shading live, and takes screenshots for art review.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded with dlopen, so dpkg-shlibdeps does not find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fontconfig)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, tiled")
include(CPack)
