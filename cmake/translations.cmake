# compile_translations(FOLDER OUTPUT CATALOGUES) compiles each .po file under FOLDER to a .mo file
# under languages/ in the build folder, and lists those names in the variable CATALOGUES. The C
# file OUTPUT gets the languages of FOLDER/CODE.po and their plural rules, which gettext writes in
# C's own syntax.
find_program(MSGFMT msgfmt REQUIRED)

function(compile_translations folder output catalogues)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.po)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/languages/workbench)
  set(language 0)
  foreach(source ${sources})
    math(EXPR language "${language} + 1")
    get_filename_component(code ${source} NAME_WE)
    file(READ ${source} text)
    string(REGEX REPLACE "\"\r?\n\"" "" text "${text}")
    if(NOT text MATCHES "Plural-Forms: *nplurals=[0-9]+; *plural=([n0-9 ()<>=!&|?:%]+)")
      message(FATAL_ERROR "The header of ${source} has no Plural-Forms rule.")
    endif()
    string(APPEND rules "    if (language == ${language})\n        return ${CMAKE_MATCH_1};\n")
    if(NOT text MATCHES "Language-Team: *([A-Z][^<\\\"]*[^ <\\\"])")
      message(FATAL_ERROR "In ${source}, set Language-Team to the language's English name.")
    endif()
    string(APPEND titles "\"${CMAKE_MATCH_1}\", ")
    string(APPEND codes "\"${code}\", ")
  endforeach()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.po)
  foreach(source ${sources})
    string(REGEX REPLACE "(.*)po$" "languages/\\1mo" name ${source})
    list(APPEND names ${name})
    add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${name}
      COMMAND ${MSGFMT} --check --no-hash --endianness=little -o ${name} ${folder}/${source}
      DEPENDS ${folder}/${source} VERBATIM)
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "#include \"base/language.h\"
const char *const LANGUAGE_NAMES[] = {\"en\", ${codes}NULL};
const char *const LANGUAGE_TITLES[] = {\"English\", ${titles}NULL};
size_t language_plural_form(Language language, size_t n) {
${rules}    return n != 1;
}
")
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -w)
  set(${catalogues} ${names} PARENT_SCOPE)
endfunction()
