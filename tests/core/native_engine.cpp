// Answers a request on each line, "operation JSON", so that tests can compare the native engine
// with the WebAssembly one.
#include <iostream>
#include <string>

#include "api/calculator/engine.hpp"

int main() {  // NOLINT(bugprone-exception-escape)
  gynrisk::calculator::Engine engine;
  for (std::string operation, request; std::cin >> operation && std::getline(std::cin, request);) {
    std::cout << engine.respond(operation, request) << '\n';
  }
}
