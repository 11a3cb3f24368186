# Builds the library with Cargo into the layout of the prebuilt SDK, and defines tally::tally and tally::static.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml TALLY_VERSION REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" TALLY_VERSION "${TALLY_VERSION}")
project(tally VERSION ${TALLY_VERSION} LANGUAGES C)

option(TALLY_INSTALL "Install Tally's headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})
set(TALLY_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not this machine's")
set(TALLY_CARGO_PROFILE release CACHE STRING "The Cargo profile: release, or dev to debug Tally itself")
set(TALLY_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

set(sdk "${PROJECT_BINARY_DIR}/sdk")
include(bindings/cmake/cargo.cmake)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/*)
foreach(header IN LISTS headers)
  configure_file("${header}" "${sdk}/${header}" COPYONLY)
endforeach()
if(EMSCRIPTEN)
  file(STRINGS bindings/web/link-options.txt TALLY_WEB_OPTIONS)
  foreach(script tally.jslib tally-folder.js)
    configure_file(bindings/web/${script} "${sdk}/lib/${script}" COPYONLY)
  endforeach()
endif()
foreach(file cmake/tally/tally-config.cmake cmake/tally/tally-config-version.cmake
             pkgconfig/tally.pc pkgconfig/tally-static.pc)
  get_filename_component(name ${file} NAME)
  configure_file(bindings/cmake/${name}.in "${sdk}/lib/${file}" @ONLY NEWLINE_STYLE LF)
endforeach()
configure_file(LICENSE "${sdk}/share/doc/tally/LICENSE" COPYONLY)

include("${sdk}/lib/cmake/tally/tally-config.cmake")
add_dependencies(tally::tally tally_cargo)
add_dependencies(tally::static tally_cargo)

if(TALLY_INSTALL)
  install(DIRECTORY "${sdk}/" DESTINATION . USE_SOURCE_PERMISSIONS)
endif()
