# Links each of halfulp's targets after libm. `capi/tests/run` runs the programs.
cmake_minimum_required(VERSION 3.13)
project(halfulp_tests C CXX)

find_package(halfulp 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HU REQUIRED IMPORTED_TARGET halfulp)

# For simd.inc.
include_directories(${CMAKE_BINARY_DIR}/..)
add_compile_options(-O3)

# A target's objects would be the same for each library, so they are compiled once.
add_library(loops OBJECT ../loops.c)
target_link_libraries(loops PRIVATE halfulp::prefixed)
# For exp10.
target_compile_definitions(loops PRIVATE _GNU_SOURCE)
foreach(target PkgConfig::HU halfulp::halfulp halfulp::halfulp_static halfulp::prefixed halfulp::prefixed_static)
    string(MAKE_C_IDENTIFIER ${target} name)
    add_executable(test_loops_${name} $<TARGET_OBJECTS:loops>)
    target_link_libraries(test_loops_${name} m ${target} m)
endforeach()

configure_file(../rewrites.c rewrites.cpp COPYONLY)
add_executable(test_rewrites ${CMAKE_BINARY_DIR}/rewrites.cpp)
target_include_directories(test_rewrites PRIVATE ..)
target_link_libraries(test_rewrites m halfulp::halfulp)

foreach(target halfulp halfulp_static)
    add_executable(test_no_header_${target} no_header.c)
    target_link_libraries(test_no_header_${target} m halfulp::${target})
endforeach()

foreach(target prefixed prefixed_static)
    add_executable(test_keeps_libm_${target} ../keeps_libm.c)
    target_link_libraries(test_keeps_libm_${target} halfulp::${target} ${CMAKE_DL_LIBS})
endforeach()
