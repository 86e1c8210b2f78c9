#pragma once

#include <vigil/lean_vec2.hpp>

#include <cmath>
