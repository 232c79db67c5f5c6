# Writes OUTPUT, a source file that holds the options' schemas as one JSON text.
file(READ ${CMAKE_CURRENT_LIST_DIR}/schemas/operations.json operations)
file(GLOB paths ${CMAKE_CURRENT_LIST_DIR}/schemas/options/*.json)
set(json "{\"operations\":${operations},\"files\":[")
foreach(path ${paths})
  file(READ ${path} schema)
  string(APPEND json "${comma}${schema}")
  set(comma ",")
endforeach()
string(REGEX REPLACE "\n *" "" json "${json}]}")
file(WRITE ${OUTPUT} "#include \"api/schema.hpp\"
std::string_view gynrisk::api::embedded_schemas() { return R\"json(${json})json\"; }\n")
