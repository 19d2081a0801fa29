# The same targets serve libFuzzer, which needs Clang, and a replay that any compiler builds.
file(GLOB TARGET_SOURCES CONFIGURE_DEPENDS target_*.c)
add_library(fuzz_targets OBJECT trial.c properties.c ${TARGET_SOURCES} ../src/web/http/form_body.c)
target_link_libraries(fuzz_targets PUBLIC geoloop_core)

add_executable(replay replay.c)
target_link_libraries(replay PRIVATE fuzz_targets)

# An object library, so that the driver is compiled and linted everywhere.
add_library(fuzz_driver OBJECT libfuzzer.c json_mutator.c)
target_link_libraries(fuzz_driver PUBLIC geoloop_core)
if(GEOLOOP_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_driver fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
