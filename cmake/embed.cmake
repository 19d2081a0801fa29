# embed_folder(FOLDER OUTPUT [MADE...]) compiles every file under FOLDER, and the files MADE in the
# build folder, into the C file OUTPUT, as a GResource that src/base/embedded.c reads.
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)

function(embed_folder folder output)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  list(TRANSFORM ARGN PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE made)
  list(APPEND names ${ARGN})
  list(JOIN names "</file><file>" files)
  file(CONFIGURE OUTPUT ${output}.xml CONTENT
    "<gresources><gresource prefix=\"/\"><file>${files}</file></gresource></gresources>\n")
  add_custom_command(OUTPUT ${output}
    COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name=embedded --sourcedir=${folder}
      --sourcedir=${PROJECT_BINARY_DIR} --target=${output} ${output}.xml
    DEPENDS ${paths} ${made} ${output}.xml VERBATIM)
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -w)
endfunction()
