#pragma once

#include "game/import/objects/placing.hpp"

#include <deque>

namespace vigil::importer {

/// An object that stands for an NPC, and the line that it walks.
struct npc_object {
    const tiled_object* object;
    std::string_view type;
    const tiled_object* route = nullptr;
};

bool is_called_route(const tiled_object& object);

/// Gives each NPC the route that it is, names or stands by, and each route that is left a new guard. Routes
/// that are made from lists of objects go in `joined`.
void give_out_routes(std::vector<npc_object>& npcs, std::deque<tiled_object>& joined, placing& ground);

/// Sets an NPC's `patrol`, on floor that can be reached from `start`.
void add_route(json::value& written, const tiled_object& line, level::cell start, placing& ground);

} // namespace vigil::importer
