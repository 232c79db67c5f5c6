# Without eval, which the site's Content-Security-Policy forbids, and without a file system.
function(gynrisk_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
  add_executable(${name} bindings/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${arg_USES} embind)
  target_link_options(
    ${name} PRIVATE -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0
    -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=1MB -sINITIAL_HEAP=4MB -sTEXTDECODER=2 --emit-tsd ${name}.d.ts)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/package/engine)
endfunction()

# Each module has a preset, and so a build folder and compiler flags, of its own.
if(GYNRISK_MODULE STREQUAL calculator)
  # No SIMD here: iPadOS 16.4 computes wrong floats with it.
  gynrisk_module(calculator USES api_calculator)
  target_link_options(calculator PRIVATE -sMALLOC=emmalloc -Wl,--wrap=strtod --profiling-funcs)
  # Sorted by name, similar functions lie together, and the module gzips about 3 kB smaller. The
  # names are kept until then.
  set(binary ${PROJECT_SOURCE_DIR}/dist/package/engine/calculator.wasm)
  add_custom_command(
    TARGET calculator POST_BUILD
    COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt ${binary} -o ${binary} --mvp-features
            --enable-exception-handling --enable-bulk-memory --enable-sign-ext --enable-mutable-globals
            --enable-nontrapping-float-to-int -Oz --reorder-functions-by-name --strip-debug)
elseif(GYNRISK_MODULE STREQUAL workbench)
  gynrisk_module(workbench USES api_workbench)
  # Each growth of the memory sets off the garbage collector, and untouched pages cost nothing.
  target_link_options(workbench PRIVATE -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_GEOMETRIC_STEP=1)
  # An engine optimises a function once it has run for a while, and only for its later calls. Merged
  # into its only caller, a hot loop would stay slow, and take far longer to compile.
  target_link_options(workbench PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30)
endif()
