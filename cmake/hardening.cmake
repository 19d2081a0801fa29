# harden(TARGET) gives the usual defences to TARGET and to all that links it. A flag that this
# compiler, processor or linker lacks is left out.
include(CheckCCompilerFlag)
include(CheckLinkerFlag)

function(harden target)
  target_compile_options(${target} PUBLIC -fPIE -fstack-protector-strong)
  foreach(flag -fstack-clash-protection -fcf-protection -mbranch-protection=standard)
    string(MAKE_C_IDENTIFIER HAS${flag} known)
    check_c_compiler_flag("-Werror ${flag}" ${known})
    if(${known})
      target_compile_options(${target} PUBLIC ${flag})
    endif()
  endforeach()

  set(link_flags -pie -Wl,-z,relro,-z,now,-z,noexecstack)
  check_linker_flag(C "-fPIE;${link_flags}" HAS_ELF_HARDENING)
  if(HAS_ELF_HARDENING)
    target_link_options(${target} PUBLIC ${link_flags})
    # Every symbol is bound at the start, so a call needs no stub.
    target_compile_options(${target} PUBLIC -fno-plt)
  endif()

  # Fortified calls need the optimiser, and would hide faults from the sanitizers.
  if(NOT GEOLOOP_SANITIZE)
    target_compile_options(${target} PUBLIC
      "$<$<NOT:$<CONFIG:Debug>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
  endif()
endfunction()
