// What a program needs of Microsoft's static runtime, beyond the entry point that Wine has.

#include <windows.h>

#pragma comment(lib, "ucrtbase")
#pragma comment(lib, "ntdll")

int _fltused;

// A panic is a C++ exception. Its type points at this table, which nothing reads.
const void* type_info_table __asm__("??_7type_info@@6B@");

// The linker sorts sections by the letters after the $, so these enclose the thread-local data and
// the functions to call when a thread ends.
#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
#pragma section(".CRT$XLA", read)
#pragma section(".CRT$XLZ", read)
__declspec(allocate(".tls")) char tls_start = 0;
__declspec(allocate(".tls$ZZZ")) char tls_end = 0;
__declspec(allocate(".CRT$XLA")) const PIMAGE_TLS_CALLBACK before_callbacks = NULL;
__declspec(allocate(".CRT$XLZ")) const PIMAGE_TLS_CALLBACK after_callbacks = NULL;

ULONG _tls_index;

const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

BOOL WINAPI _DllMainCRTStartup(HINSTANCE library, DWORD reason, void* reserved) {
    return TRUE;
}
