#include "game/platform/system.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shlobj.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <memory>
#include <system_error>
#include <utility>

#ifdef __MINGW32__
extern "C" {

// Windows' shells leave wildcards to the program.
int _dowildcard = -1;

// GCC 12 makes a path from a string with `mbrtowc`, which reads Latin-1 here, though a path's `string()` is
// UTF-8. The linker sends those calls to this. A surrogate pair takes two calls, of three bytes and then one.
std::size_t __wrap_mbrtowc(wchar_t* out, const char* in, std::size_t size, std::mbstate_t* low_half) {
    if (*low_half != 0) {
        *out = static_cast<wchar_t>(std::exchange(*low_half, 0));
        return 1;
    }
    const int bytes = std::max(1, std::countl_one(static_cast<unsigned char>(*in)));
    std::array<wchar_t, 2> units{};
    if (std::cmp_less(size, bytes) || MultiByteToWideChar(CP_UTF8, 0, in, bytes, units.data(), 2) == 0) {
        return static_cast<std::size_t>(-1);
    }
    *out = units[0];
    *low_half = units[1];
    return static_cast<std::size_t>(units[1] == 0 ? bytes : bytes - 1);
}
}
#endif

namespace vigil::platform {
namespace {

bool left_console = false;

std::filesystem::path known_folder(const KNOWNFOLDERID& which) {
    wchar_t* found = nullptr;
    const HRESULT result = SHGetKnownFolderPath(which, 0, nullptr, &found);
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owned(found, CoTaskMemFree);
    return result == S_OK ? found : L"";
}

} // namespace

std::filesystem::path program_folder() {
    std::wstring file(32768, L'\0');
    file.resize(GetModuleFileNameW(nullptr, file.data(), static_cast<DWORD>(file.size())));
    return std::filesystem::path(file).parent_path();
}

std::filesystem::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

std::filesystem::path data_folder() {
    return known_folder(FOLDERID_RoamingAppData);
}

void prepare_streams() {
    _setmode(_fileno(stdout), _O_BINARY);
    // The console outlives the program, so it gets its code page back.
    static const UINT usual_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(usual_page);
    });
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool flush_output() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
        return true;
    }
    const int cause = errno;
    if (left_console || GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE) {
        return false;
    }
    throw std::system_error(cause, std::generic_category(), "cannot write to standard output");
}

bool has_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void leave_own_console() {
    std::array<DWORD, 2> users{};
    if (has_terminal() && GetConsoleProcessList(users.data(), users.size()) == 1) {
        left_console = FreeConsole() != 0;
    }
}

void show_unseen_error(const std::string& text) {
    if (left_console) {
        MessageBoxA(nullptr, text.c_str(), "Vigil", MB_ICONERROR);
    }
}

} // namespace vigil::platform
