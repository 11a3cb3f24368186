# Defines the target tally_cargo, which builds the libraries into ${sdk}, and sets what the package templates take:
# TALLY_SHARED, TALLY_IMPORT, TALLY_ARCHIVE and TALLY_SYSTEM_LIBRARIES.

find_program(TALLY_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TALLY_CARGO)
  message(FATAL_ERROR "Building Tally from source needs Rust's cargo. Install Rust, or use the prebuilt SDK.")
endif()
get_filename_component(rust_folder "${TALLY_CARGO}" DIRECTORY)
find_program(TALLY_RUSTC rustc HINTS "${rust_folder}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(target_option "")
if(TALLY_RUST_TARGET)
  set(target_option --target ${TALLY_RUST_TARGET})
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile Tally, set TALLY_RUST_TARGET, as in aarch64-unknown-linux-gnu.")
endif()

set(TALLY_SHARED "")
set(TALLY_IMPORT "")
set(TALLY_ARCHIVE lib/libtally.a)
set(link_options "")
if(MSVC)
  set(TALLY_SHARED bin/tally.dll)
  set(TALLY_IMPORT lib/tally.dll.lib)
  set(TALLY_ARCHIVE lib/tally.lib)
elseif(WIN32)
  set(TALLY_SHARED bin/tally.dll)
  set(TALLY_IMPORT lib/libtally.dll.a)
elseif(CMAKE_SYSTEM_NAME STREQUAL Darwin)
  set(TALLY_SHARED lib/libtally.dylib)
  set(link_options -Clink-arg=-Wl,-install_name,@rpath/libtally.dylib)
elseif(NOT (APPLE OR ANDROID OR EMSCRIPTEN))
  set(TALLY_SHARED lib/libtally.so)
  set(link_options -Clink-arg=-Wl,-soname,libtally.so)
endif()

set(crate_types staticlib)
if(TALLY_SHARED)
  set(crate_types staticlib,cdylib)
  if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND link_options "-Clinker=${CMAKE_C_COMPILER}")
  endif()
endif()

# Tally needs only the system libraries that Rust's standard library does, which an empty crate reveals at once.
file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
execute_process(
  COMMAND "${TALLY_RUSTC}" empty.rs --crate-type staticlib ${target_option} --print native-static-libs=libraries.txt
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
  RESULT_VARIABLE failed ERROR_VARIABLE said)
if(failed)
  message(FATAL_ERROR "Rust cannot build for this target:\n${said}")
endif()
file(STRINGS "${PROJECT_BINARY_DIR}/probe/libraries.txt" TALLY_SYSTEM_LIBRARIES)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")

# The command that copies the static library so that it links beside another one made by Rust.
if(WIN32 OR EMSCRIPTEN)
  set(give_way "${PROJECT_BINARY_DIR}/rename_symbols.exe")
  execute_process(
    COMMAND "${TALLY_RUSTC}" --edition 2024 -O "${CMAKE_CURRENT_LIST_DIR}/rename_symbols.rs" -o "${give_way}"
    COMMAND_ERROR_IS_FATAL ANY)
else()
  # Rust's own objcopy, which needs to be shown where LLVM is.
  execute_process(COMMAND "${TALLY_RUSTC}" --print sysroot OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND "${TALLY_RUSTC}" --print target-libdir OUTPUT_VARIABLE libdir OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(give_way
    "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${sysroot}/lib" "DYLD_LIBRARY_PATH=${sysroot}/lib"
    "${libdir}/../bin/rust-objcopy" --wildcard "--weaken-symbols=${CMAKE_CURRENT_LIST_DIR}/runtime-symbols.txt")
endif()

string(REGEX REPLACE "^dev$" debug profile_folder "${TALLY_CARGO_PROFILE}")
set(copy_commands "")
set(libraries "")
foreach(library ${TALLY_SHARED} ${TALLY_IMPORT} ${TALLY_ARCHIVE})
  get_filename_component(name ${library} NAME)
  list(APPEND libraries "${sdk}/${library}")
  set(built "${TALLY_CARGO_TARGET_DIR}/${TALLY_RUST_TARGET}/${profile_folder}/${name}")
  if(library STREQUAL TALLY_ARCHIVE)
    list(APPEND copy_commands COMMAND ${give_way} "${built}" "${PROJECT_BINARY_DIR}/${name}")
    set(built "${PROJECT_BINARY_DIR}/${name}")
  endif()
  list(APPEND copy_commands COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}" "${sdk}/${library}")
endforeach()

# Cargo decides what is out of date. Naming the crate types leaves out the rlib, which would cost link-time
# optimisation.
add_custom_target(tally_cargo ALL
  COMMAND "${TALLY_CARGO}" rustc --locked --package tally --lib --crate-type ${crate_types} ${target_option}
          --no-default-features --features c-abi
          --profile ${TALLY_CARGO_PROFILE} --target-dir "${TALLY_CARGO_TARGET_DIR}" -- ${link_options}
  ${copy_commands}
  BYPRODUCTS ${libraries}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
