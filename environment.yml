# The pinned toolchain. The scripts install it into a cache; see docs/building.md.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=22
  - cmake=4.4
  - ninja=1.13
  - ccache=4
  - clangxx=21
  - compiler-rt=21
  - nlohmann_json=3.12
  - fast_float=8.1
  - catch2=3.16
  - eigen=5.0.1
  - libboost-headers=1.91
