// The engines spell this header with a capital, which MinGW's copy on Linux does not have.

#include <windows.h>
