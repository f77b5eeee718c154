// Compiled before anything else, to refuse a compiler that would not give the engines' one result.

#include <float.h>

// Before 2022, /fp:precise fuses a multiplication with an addition wherever the processor can.
#if defined(_MSC_VER) && !defined(__clang__) && _MSC_VER < 1930
#error "this version of cl fuses multiply-adds: use Visual Studio 2022 or later, or clang-cl"
#endif

#if FLT_EVAL_METHOD != 0
#error "this compiler keeps floats in more than 32 bits, which changes their rounding"
#endif

typedef int a_file_must_declare_something;
