# embed_folder(FOLDER OUTPUT) compiles every file under FOLDER into the C file OUTPUT, as a
# GResource that src/base/embedded.c reads.
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)

function(embed_folder folder output)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  list(JOIN names "</file><file>" files)
  file(CONFIGURE OUTPUT ${output}.xml CONTENT
    "<gresources><gresource prefix=\"/\"><file>${files}</file></gresource></gresources>\n")
  add_custom_command(OUTPUT ${output}
    COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name=embedded --sourcedir=${folder}
      --target=${output} ${output}.xml
    DEPENDS ${paths} ${output}.xml VERBATIM)
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -w)
endfunction()
