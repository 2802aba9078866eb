include(tests/shim/shim.cmake)
