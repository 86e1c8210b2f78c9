#include "game/npc/memory.hpp"

#include <algorithm>

namespace vigil::npc {
namespace {

constexpr std::size_t most_evidence = 16;

} // namespace

int memory::count(evidence_kind kind, tick now) const {
    return static_cast<int>(std::count_if(evidence.begin(), evidence.end(), [&](const npc::evidence& each) {
        return each.kind == kind && each.counts(now);
    }));
}

tick memory::latest(evidence_kind kind) const {
    tick last = world::long_ago;
    for (const npc::evidence& each : evidence) {
        last = each.kind == kind ? std::max(last, each.when) : last;
    }
    return last;
}

float memory::wariness(tick now) const {
    float sum = 0;
    for (const npc::evidence& each : evidence) {
        sum += each.counts(now) ? declaration_of(each.kind).weight : 0;
    }
    return sum;
}

bool memory::add(const npc::evidence& found, tick now) {
    std::erase_if(evidence, [&](const npc::evidence& each) { return !each.counts(now); });
    const auto same = std::find_if(evidence.begin(), evidence.end(), [&](const npc::evidence& each) {
        return each.kind == found.kind && each.subject == found.subject;
    });
    const bool news = same == evidence.end();
    if (!news) {
        if (same->when >= found.when || found.kind == evidence_kind::theft) {
            return false;
        }
        evidence.erase(same);
    } else if (evidence.size() == most_evidence) {
        // The kind that it has most of can best spare one.
        evidence.erase(std::max_element(evidence.begin(), evidence.end(),
                                        [&](const npc::evidence& a, const npc::evidence& b) {
                                            return count(a.kind, now) < count(b.kind, now);
                                        }));
    }
    evidence.push_back(found);
    for (const npc::evidence& each : evidence) {
        const tick ends = std::min(each.when + declaration_of(each.kind).lasts, world::last_tick);
        if (ends > wary_until && wariness(ends - 1) >= 1) {
            wary_until = ends;
        }
    }
    return news;
}

bool memory::knows_body(actor_id body) const {
    return std::binary_search(bodies.begin(), bodies.end(), body);
}

bool memory::add_body(actor_id body, vec2 place, tick found, tick now) {
    if (knows_body(body)) {
        return false;
    }
    bodies.insert(std::lower_bound(bodies.begin(), bodies.end(), body), body);
    add({evidence_kind::body, static_cast<std::uint32_t>(body), place, found}, now);
    return true;
}

bool memory::learn_from(const memory& other, tick now) {
    bool news = false;
    for (const npc::evidence& each : other.evidence) {
        if (each.kind == evidence_kind::body) {
            news = add_body(world::actor_at(each.subject), each.at, each.when, now) || news;
        } else if (each.counts(now) && declaration_of(each.kind).weight >= 1 &&
                   (each.kind != evidence_kind::enemy || !wary(now))) {
            news = add(each, now) || news;
        }
    }
    return news;
}

} // namespace vigil::npc
