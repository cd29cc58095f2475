cmake_minimum_required(VERSION 3.10)
project(app C)

set(SCALE 1 CACHE STRING "What the time of the kernel 'fit' is multiplied by")
if(CMAKE_CUDA_ARCHITECTURES)
  set(SCALE ${CMAKE_CUDA_ARCHITECTURES})
endif()
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  message(FATAL_ERROR "not a release build")
endif()

add_executable(app app.c)
target_compile_definitions(app PRIVATE SCALE=${SCALE})
set_target_properties(app PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
