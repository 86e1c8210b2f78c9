#pragma once

#include <vigil/ai/builder.hpp>
#include <vigil/ai/catalogue.hpp>
#include <vigil/ai/journal.hpp>
#include <vigil/ai/loading.hpp>
#include <vigil/ai/population.hpp>
