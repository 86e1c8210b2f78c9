#pragma once

#include <cassert>

/// What a programmer must keep true. Bad input is never asserted on: it gets a diagnostic. A host may define
/// its own before it includes anything of Vigil's.
#ifndef VIGIL_ASSERT
#define VIGIL_ASSERT(...) assert((__VA_ARGS__))
#endif
