// Stands in for what Windows has and Wine 8 lacks. Rust's standard library loads it as
// bcryptprimitives.dll, so the programs themselves know nothing of Wine.

#include <winsock2.h>
#include <windows.h>
#include <ntsecapi.h>
#include <stdio.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}

static int unless_unsupported(int result) {
    int error = WSAGetLastError();
    return result != 0 && (error == WSAEOPNOTSUPP || error == WSAENOPROTOOPT) ? 0 : result;
}

// quinn reads IPV6_V6ONLY of an IPv4 socket, which Windows allows. Its answer starts as 0.
static int WINAPI lenient_getsockopt(SOCKET socket, int level, int name, char *value, int *length) {
    return unless_unsupported(getsockopt(socket, level, name, value, length));
}

// It also sets IP_RECVECN.
static int WINAPI lenient_setsockopt(SOCKET socket, int level, int name, const char *value, int length) {
    return unless_unsupported(setsockopt(socket, level, name, value, length));
}

// Wine's timer is always fine, so a test can see only that it was asked for.
static MMRESULT WINAPI reported_timeBeginPeriod(UINT milliseconds) {
    if (getenv("REPORT_TIMER")) fprintf(stderr, "timeBeginPeriod(%u)\n", milliseconds), fflush(stderr);
    return timeBeginPeriod(milliseconds);
}

static void replace_import(const char *name, void *replacement) {
    BYTE *base = (BYTE *)GetModuleHandleW(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + imports); library->Name; library++) {
        IMAGE_THUNK_DATA *named = (void *)(base + library->OriginalFirstThunk);
        for (void **slot = (void *)(base + library->FirstThunk); named->u1.AddressOfData; named++, slot++) {
            if (IMAGE_SNAP_BY_ORDINAL(named->u1.Ordinal)) continue;
            if (strcmp(((IMAGE_IMPORT_BY_NAME *)(base + named->u1.AddressOfData))->Name, name) != 0) continue;
            DWORD protection;
            VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection);
            *slot = replacement;
            VirtualProtect(slot, sizeof *slot, protection, &protection);
        }
    }
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
    if (reason == DLL_PROCESS_ATTACH) {
        replace_import("getsockopt", lenient_getsockopt);
        replace_import("setsockopt", lenient_setsockopt);
        replace_import("timeBeginPeriod", reported_timeBeginPeriod);
    }
    return TRUE;
}
