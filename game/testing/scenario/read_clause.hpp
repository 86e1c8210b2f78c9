#pragma once

#include "game/match/content.hpp"
#include "game/testing/scenario/expectation.hpp"

#include <vigil/json/reader.hpp>

#include <unordered_map>

namespace vigil::testing {

enum class bare_number { exactly, at_least, at_most };

/// `{"min": 1, "max": 3}`, or a number with the given meaning.
std::optional<json::range> read_range(const json::reader& written, bare_number meaning);

/// The fields that say what happens, of which a clause needs one.
const json::name_list& clause_subjects();

/// Reads clauses, and reports every name in them that the level and its trees do not have. What can
/// be read but proves nothing is a warning.
class clause_reader {
public:
    explicit clause_reader(const match::content& loaded);

    /// Those that `who`, `squad`, `type` and `faction` leave; nothing if none of them is given.
    std::optional<actor_set> read_actors(const json::reader& written) const;
    actor_set everyone(bool with_player) const;

    const match::content& loaded() const { return loaded_; }

    /// What `who` must do.
    clause read(const json::reader& written, const actor_set& who) const;
    /// A clause inside an expectation about `subjects`. One that names nobody is about them if it `inherits`,
    /// and otherwise about anyone.
    clause read_nested(const json::reader& written, const actor_set& subjects, bool inherits) const;

private:
    /// Whether it names an NPC whom the director spawns.
    bool is_newcomer(const json::reader& written) const;
    /// An NPC of that name comes first.
    bool is_director(const json::reader& written) const;
    std::optional<world::actor_id> read_actor(const json::reader& written) const;
    std::optional<std::string> read_thing(const json::reader& written) const;
    target read_target(const json::reader& written) const;
    std::optional<area> read_area(const json::reader& written) const;
    void read_event(const json::reader& written, clause& what) const;
    void read_tree_terms(const json::reader& written, const actor_set& who, clause& what) const;

    const match::content& loaded_;
    /// By actor.
    json::name_list names_;
    std::unordered_map<std::string_view, world::actor_id> actors_;
};

} // namespace vigil::testing
