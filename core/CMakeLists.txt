# One library a folder, with the subfolders that PARTS lists.
# USES lists what the folder may include; the arrows run one way.
function(gynrisk_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARTS;USES")
  string(REPLACE "/" "_" name ${folder})
  list(TRANSFORM arg_PARTS REPLACE "(.+)" "${folder}/\\1/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${arg_PARTS})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()

find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)

# A library of one source file, which SCRIPT writes from some JSON files.
function(gynrisk_embedded name script)
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${name}.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}
    DEPENDS ${script} ${ARGN})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${name}.cpp)
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

file(GLOB_RECURSE catalogue_files CONFIGURE_DEPENDS catalogue/*.json)
gynrisk_embedded(catalogue catalogue/embed.cmake ${catalogue_files})

gynrisk_library(text USES nlohmann_json::nlohmann_json FastFloat::fast_float)
gynrisk_library(expression USES text)
if(GYNRISK_MODULE STREQUAL calculator)
  # The loops that every edit runs are worth their bytes.
  set_source_files_properties(expression/bounds.cpp expression/evaluation.cpp PROPERTIES COMPILE_OPTIONS -Os)
endif()
gynrisk_library(bayes/inference)
gynrisk_library(findings USES expression)
gynrisk_library(scoring USES findings bayes_inference)
gynrisk_library(assessment USES scoring)
gynrisk_library(api/calculator USES assessment catalogue)
if(GYNRISK_MODULE STREQUAL calculator)
  # The code that unwinds the stack costs a page 6 kB. A file keeps it if it catches an error, or
  # holds a whole document while one is thrown; the others then leak a few bytes.
  foreach(library text expression findings scoring assessment api_calculator)
    get_target_property(sources ${library} SOURCES)
    foreach(source ${sources})
      file(STRINGS ${source} unwinds REGEX "catch \\(|Document")
      if(NOT unwinds)
        set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fignore-exceptions)
      endif()
    endforeach()
  endforeach()
endif()
target_compile_definitions(api_calculator PRIVATE GYNRISK_VERSION="${PROJECT_VERSION}")

# Boost's headers lie among the toolchain's others, which must not shadow the compiler's own.
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(BOOST_HEADERS boost/math/special_functions.hpp HINTS ${CMAKE_PREFIX_PATH}/include
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
gynrisk_library(stats PARTS fitting discrimination calibration tests pooling imputation sample_size)
target_link_libraries(stats PRIVATE Eigen3::Eigen)
target_compile_options(stats PRIVATE -idirafter${BOOST_HEADERS})
gynrisk_library(stats/regression USES stats)
target_link_libraries(stats_regression PRIVATE Eigen3::Eigen)
gynrisk_library(radiomics PARTS imaging features USES text)
target_link_libraries(radiomics PRIVATE Eigen3::Eigen)
# Its values are finite, so complex products need no test for NaN.
set_source_files_properties(radiomics/features/autocorrelation.cpp PROPERTIES COMPILE_OPTIONS -fcx-limited-range)

gynrisk_library(bayes/reasoning USES bayes_inference)
gynrisk_library(bayes/formats USES bayes_reasoning text)
target_compile_options(bayes_formats PRIVATE -idirafter${BOOST_HEADERS})
gynrisk_library(bayes/learning USES bayes_reasoning stats text)

gynrisk_library(cohort PARTS table columns USES assessment stats)
gynrisk_library(cohort/files USES cohort)
target_compile_options(cohort_files PRIVATE -idirafter${BOOST_HEADERS})
gynrisk_library(studies/imputation USES cohort)
gynrisk_library(studies/validation USES studies_imputation)
gynrisk_library(studies/pooling USES studies_validation)
gynrisk_library(studies/network USES studies_validation bayes_formats bayes_learning stats_regression)
gynrisk_library(studies/regression USES studies_pooling stats_regression)
gynrisk_library(studies/definition USES cohort_files)
gynrisk_library(api USES text)
file(GLOB option_schemas CONFIGURE_DEPENDS api/schemas/operations.json api/schemas/options/*.json)
gynrisk_embedded(api_schemas api/embed.cmake ${option_schemas})
target_link_libraries(api_schemas PRIVATE text)
target_link_libraries(api PRIVATE api_schemas)
gynrisk_library(api/workbench USES api cohort_files studies_regression studies_pooling api_calculator studies_network radiomics
                studies_definition)
