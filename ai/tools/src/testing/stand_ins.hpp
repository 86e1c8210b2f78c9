#pragma once

#include <vigil/ai/catalogue.hpp>
#include <vigil/json/reader.hpp>

#include <map>

// Nodes and facts that are declared as a game's are, and do what a trace tells them.
namespace vigil::ai::mocking {

/// What the mocks of one agent have done, and what its facts are.
struct diary {
    std::string this_tick;
    std::map<std::string, std::uint32_t> entries;
    /// By name and by whom they are about: nobody, for the agent's own.
    std::map<std::pair<std::string, entity>, value> facts;
};

using host = std::vector<diary>;

struct script {
    /// One string of results for each entry. With none, a leaf succeeds and a decorator ticks its child.
    std::vector<std::string> results;
    /// The parameters whose values are printed on entry.
    std::vector<std::string> shown;
    /// What it writes to its key parameters when it succeeds.
    std::map<std::string, value> writes;
};

class stand_ins : public catalogue<host> {
public:
    /// These report a name that cannot be had at `written`.
    void add_node(const node_type& declared, script played, const json::reader& written);
    void add_fact(const fact_info& declared, const json::reader& written);

    /// Reports a name that is no type's.
    data_type read_type(const json::reader& written) const;
};

} // namespace vigil::ai::mocking
