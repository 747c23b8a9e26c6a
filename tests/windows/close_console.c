// Usage: close-console COMMAND_LINE
// Runs it until a line comes on standard input. Then it does what Windows does when a console
// closes, and Wine doesn't: it calls the program's handlers on a new thread, and ends the program
// when they return, or after five seconds. Exits with the program's code, or 99 if it had to be ended.

#include <windows.h>
#include <stdio.h>

int main(int count, char **arguments) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (count != 2 || !CreateProcessA(NULL, arguments[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) return 98;
    getchar();
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(child.hProcess, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread) return 97;
    WaitForSingleObject(thread, 5000);
    if (WaitForSingleObject(child.hProcess, 200) != WAIT_OBJECT_0) TerminateProcess(child.hProcess, 99);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD code;
    GetExitCodeProcess(child.hProcess, &code);
    return code;
}
