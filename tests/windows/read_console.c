// Usage: read-console COMMAND_LINE
// Runs it from a new console, with no handles inherited, and prints that console's first line.

#include <windows.h>
#include <stdio.h>

int main(int count, char **arguments) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    FreeConsole();
    if (count != 2 || !AllocConsole()) return 97;
    HANDLE screen = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    // Windows gives a windowed program no console, where Wine would pass this one on.
    if (!CreateProcessA(NULL, arguments[1], NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child)) return 98;
    WaitForSingleObject(child.hProcess, INFINITE);
    char line[80];
    DWORD length = 0;
    ReadConsoleOutputCharacterA(screen, line, sizeof line, (COORD){0, 0}, &length);
    return !WriteFile(output, line, length, &length, NULL);
}
