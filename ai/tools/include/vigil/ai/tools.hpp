#pragma once

// The tools that need no display. Link vigil::ai_tools.
#include <vigil/ai.hpp>
#include <vigil/ai/catalogue_file.hpp>
#include <vigil/ai/coverage.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/ai/recorder.hpp>
#include <vigil/ai/recording.hpp>
#include <vigil/ai/trace.hpp>
#include <vigil/ai/tree_watcher.hpp>
