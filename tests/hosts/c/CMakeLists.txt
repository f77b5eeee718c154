cmake_minimum_required(VERSION 3.21)
project(hosts C)

set(CMAKE_C_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Werror -g)
find_package(boxlock 0.1 REQUIRED)
find_package(Threads REQUIRED)

foreach(host scene commands results copies drawing files guards characters vehicles rigs ground laws
        wrong rooms copy_speed)
  add_executable(${host} ${host}.c)
  target_link_libraries(${host} boxlock::shared Threads::Threads m)
endforeach()

add_executable(scene_static scene.c)
target_link_libraries(scene_static boxlock::static)
