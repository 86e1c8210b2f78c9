#pragma once

#include "game/npc/scene.hpp"

#include <span>
#include <string>

namespace vigil::npc {

/// Tells the allies within the speaker's `call_range` what it believes about a subject. They hear it in the
/// next step, or a little later when a crowd is calling.
void call_out(const scene& at, actor_id speaker, subject about);

/// Tells the allies in sight within `range` what they do not know yet. Returns one of those, or nobody.
actor_id pass_on_news(const scene& at, actor_id speaker, float range);

/// Delivers the calls, and speaks the answers, that are due.
void hear_calls(const scene& at);

/// In a crowd, no more lines than this are spoken in three seconds.
inline constexpr std::size_t most_lines = 128;

/// Something to say, in wordings that are taken in turn.
struct line {
    std::span<const std::string> wordings;
    /// Their name stands for `{name}`.
    actor_id about = actor_id::nobody;
    /// The wordings of what the nearest ally of the speaker's own kind says back.
    std::span<const std::string> answers;
};

/// Speaks for the player to read, unless someone nearby has just said the same. Then it returns that line.
const recent_line* say(const scene& at, actor_id speaker, const line& said);

/// With a name in place of each `{name}`.
std::string with_name(std::string text, const std::string& name);

} // namespace vigil::npc
