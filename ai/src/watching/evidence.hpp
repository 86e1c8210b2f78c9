#pragma once

#include "expressions/expression.hpp"
#include "watching/notes.hpp"

// The evidence for a condition is what its comparisons and tests came to.
namespace vigil::ai::detail {

/// How many of a reason's values it takes.
unsigned evidence_size(const expression& when);

/// As `when.test`, and keeps the evidence.
lanes test_with_evidence(const expression& when, block& where, lanes agents, notes& kept);

/// "`distance` (7.2) < 1.5 is false".
phrase describe_evidence(const expression& when, const reason& why, const namer& names);

} // namespace vigil::ai::detail
