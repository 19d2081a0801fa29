cmake_minimum_required(VERSION 3.18)
project(geoloop VERSION 0.1.0 LANGUAGES C CXX)

option(GEOLOOP_TESTS "Build the unit tests" OFF)
option(GEOLOOP_WERROR "Treat warnings as errors" OFF)
option(GEOLOOP_PRECOMPILE "Precompile the headers that nearly every file reads" ON)
set(GEOLOOP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RULE_MESSAGES OFF)
# Lines are enough for a backtrace or a profile, and variables would lengthen the build.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")

# Contraction into fused multiply-adds would make a report's bytes depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-missing-field-initializers
  -ffp-contract=off $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(GEOLOOP_WERROR)
  add_compile_options(-Werror)
endif()
if(GEOLOOP_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${GEOLOOP_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GEOLOOP_SANITIZE})
endif()
# Tests spend their time in starting the program, so optimising would cost more than it saves.
if(GEOLOOP_SANITIZE STREQUAL thread)
  add_compile_options(-O0)
elseif(GEOLOOP_SANITIZE AND NOT GEOLOOP_SANITIZE MATCHES fuzzer)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-O0>)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 gio-2.0 jansson libcmark-gfm
  libcurl>=7.85 gumbo libarchive libpsl sqlite3>=3.34 expat xlsxwriter)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CLD2_LIBRARY cld2)
find_path(CSV_HEADERS csv.h REQUIRED)

pkg_check_modules(SERVER REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.73)

include(cmake/embed.cmake)
include(cmake/hardening.cmake)
include(cmake/prelude.cmake)
include(cmake/translations.cmake)
compile_translations(${PROJECT_SOURCE_DIR}/po ${PROJECT_BINARY_DIR}/languages.c CATALOGUES)
embed_folder(${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/embedded.c ${CATALOGUES})

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS src/*.c src/*.cpp)
file(GLOB_RECURSE FRONT_SOURCES CONFIGURE_DEPENDS src/cli/*.c src/web/*.c)
list(REMOVE_ITEM CORE_SOURCES ${FRONT_SOURCES})

add_library(geoloop_core STATIC ${CORE_SOURCES} ${PROJECT_BINARY_DIR}/embedded.c
  ${PROJECT_BINARY_DIR}/languages.c)
target_include_directories(geoloop_core PUBLIC src)
target_include_directories(geoloop_core SYSTEM PRIVATE ${CSV_HEADERS})
# A newer GLib then warns of what 2.68 lacks, and not of what was deprecated since.
target_compile_definitions(geoloop_core PUBLIC _FILE_OFFSET_BITS=64
  GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68
  GEOLOOP_VERSION="${PROJECT_VERSION}")
harden(geoloop_core)
target_link_libraries(geoloop_core PUBLIC PkgConfig::LIBRARIES Threads::Threads m
  PRIVATE ${CSV_LIBRARY} simdjson::simdjson)
if(CLD2_LIBRARY)
  target_link_libraries(geoloop_core PRIVATE ${CLD2_LIBRARY})
  set_source_files_properties(src/base/language_guess.cpp PROPERTIES
    COMPILE_DEFINITIONS GEOLOOP_HAS_CLD2)
endif()

add_executable(geoloop ${FRONT_SOURCES})
target_link_libraries(geoloop PRIVATE geoloop_core PkgConfig::SERVER)
include_prelude(geoloop_core geoloop)

include(cmake/install.cmake)

file(GLOB COVERAGE_SOURCES CONFIGURE_DEPENDS bench/coverage/*.c)
add_executable(bench_coverage EXCLUDE_FROM_ALL ${COVERAGE_SOURCES})
target_link_libraries(bench_coverage PRIVATE geoloop_core)

if(GEOLOOP_TESTS)
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()
