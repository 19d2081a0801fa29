# include_prelude(LIBRARY PROGRAM) puts base/portable.h ahead of each C file of both, and of all else
# that links the library. Reading GLib's headers is half the work of compiling a small file, so they
# are precompiled with it.
function(include_prelude library program)
  set(is_c $<COMPILE_LANGUAGE:C>)
  set(plain "SHELL:-include base/portable.h")
  if(NOT GEOLOOP_PRECOMPILE)
    target_compile_options(${library} PUBLIC "$<${is_c}:${plain}>")
    return()
  endif()
  foreach(target ${library} ${program})
    target_precompile_headers(${target} PRIVATE "$<${is_c}:${PROJECT_SOURCE_DIR}/src/base/portable.h>"
      "$<${is_c}:<glib.h$<ANGLE-R>>" "$<${is_c}:<jansson.h$<ANGLE-R>>" "$<${is_c}:<math.h$<ANGLE-R>>")
  endforeach()
  # A precompiled header must be the first that a file reads.
  set(is_other $<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,${program}>>)
  target_compile_options(${library} INTERFACE "$<$<AND:${is_c},${is_other}>:${plain}>")
endfunction()
