#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

// All that differs between compilers, and between builds with and without exceptions. A program and the
// library should agree about exceptions.

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define VIGIL_EXCEPTIONS 1
#define VIGIL_TRY try
#define VIGIL_CATCH_ALL catch (...)
#else
#define VIGIL_EXCEPTIONS 0
#define VIGIL_TRY
#define VIGIL_CATCH_ALL if (false)
#endif

#if defined(__GNUC__)
#define VIGIL_INLINE [[gnu::always_inline]] inline
#define VIGIL_NOINLINE [[gnu::noinline]]
#define VIGIL_PREFETCH(address) __builtin_prefetch(address)
#else
#define VIGIL_INLINE __forceinline
#define VIGIL_NOINLINE __declspec(noinline)
#define VIGIL_PREFETCH(address) static_cast<void>(address)
#endif

namespace vigil {

inline constexpr std::size_t cache_line = 64;

/// Starts loading some bytes into the cache. It is inlined by force, as its callers must be, because GCC
/// drops a call that does nothing else.
VIGIL_INLINE void prefetch(const void* start, std::size_t bytes) {
    for (std::size_t offset = 0; offset < bytes + cache_line; offset += cache_line) {
        VIGIL_PREFETCH(static_cast<const char*>(start) + (offset < bytes ? offset : bytes));
    }
}

/// Throws an `Error`. With no exceptions it prints the message and aborts, so it is only for a programmer's
/// mistakes, and for calls that have a twin which gives the error as a value.
template <class Error, class... Arguments>
[[noreturn]] VIGIL_NOINLINE void fail(Arguments&&... arguments) {
#if VIGIL_EXCEPTIONS
    throw Error(std::forward<Arguments>(arguments)...);
#else
    std::fprintf(stderr, "vigil: %s\n", Error(std::forward<Arguments>(arguments)...).what());
    std::abort();
#endif
}

} // namespace vigil
