#include "behaviour.hpp"

#include <algorithm>
#include <utility>

namespace colony {
namespace {

using context = ai::context<game>;

constexpr float sight_range = 12;

body* find_body(context& agent, ai::entity thing) {
    return agent.host().state.bodies.find(id{thing.id});
}

body& own_body(context& agent) {
    return *find_body(agent, agent.self());
}

const body& body_of(const game& host, ai::entity self) {
    return *host.state.bodies.find(id{self.id});
}

/// Null unless the asker can know of it: sites are on the map, but creatures have to be seen.
const body* as_known_to(const game& host, ai::entity asker, ai::entity other) {
    const body* const found = host.state.bodies.find(id{other.id});
    const bool is_known =
        found != nullptr && (found->is == species::site ||
                             distance(found->position, body_of(host, asker).position) <= sight_range);
    return is_known ? found : nullptr;
}

/// The nearest first.
std::vector<ai::entity> known_of(const game& host, ai::entity self, species wanted) {
    std::vector<ai::entity> found;
    for (const id each : host.state.bodies.all(wanted)) {
        if (as_known_to(host, self, entity_of(each)) != nullptr) {
            found.push_back(entity_of(each));
        }
    }
    const auto gap = [&](ai::entity other) {
        return distance(body_of(host, self).position, body_of(host, other).position);
    };
    std::stable_sort(found.begin(), found.end(), [&](ai::entity a, ai::entity b) { return gap(a) < gap(b); });
    return found;
}

struct walk_to {
    ai::input<std::optional<vec3>> place;
    ai::input<float> speed;

    /// It is not plain data, so it is not saved: after a load the walk is entered again.
    struct state {
        std::future<std::vector<vec3>> search;
        std::vector<vec3> path;
        std::size_t reached = 0;
    };

    void declare(ai::parameters& list) {
        list.add("place", place, "Where to go. It is read on entry.");
        list.add("speed", speed, "In metres a second.", 3);
    }

    void enter(context& agent, state& own) const {
        if (const std::optional<vec3> goal = agent.get(place)) {
            const vec3 start = own_body(agent).position;
            own.search =
                agent.host().jobs.submit(job_queue::path_job([=] { return find_path(start, *goal); }));
        }
    }

    ai::status tick(context& agent, state& own) const {
        body& walker = own_body(agent);
        if (!std::exchange(walker.is_walking, true) && own.search.valid()) {
            agent.explain("waiting for a path");
            return ai::status::running;
        }
        // A path is always taken up one frame after it was asked for, so that every run is the same.
        if (own.search.valid()) {
            own.path = own.search.get();
        }
        if (own.path.empty()) {
            agent.explain("it does not know where that is");
            return ai::status::failure;
        }
        const auto stride = static_cast<float>(agent.get(speed) * agent.elapsed());
        walker.position = towards(walker.position, own.path[own.reached], stride);
        own.reached += distance(walker.position, own.path[own.reached]) < 0.01F ? 1 : 0;
        return own.reached == own.path.size() ? ai::status::success : ai::status::running;
    }

    static void exit(context& agent, state&, ai::exit_reason) { own_body(agent).is_walking = false; }
};

struct gather {
    ai::input<ai::entity> site;
    ai::output<ai::list_of<goods>> into;

    struct state {
        ai::entity claimed;
        double started = 0;
    };
    /// Practice makes it quicker.
    struct memory {
        int loads = 0;
    };

    void declare(ai::parameters& list) {
        list.add("site", site, "Where to work. It fails if somebody else is there.");
        list.add("into", into, "The list that gets what it gathers.");
    }

    void enter(context& agent, state& own, memory&) const {
        if (body* const source = find_body(agent, agent.get(site)); source && source->worker == id::null) {
            source->worker = id{agent.self().id};
            own = {agent.get(site), agent.now()};
        }
    }

    ai::status tick(context& agent, state& own, memory& skill) const {
        body* const source = find_body(agent, own.claimed);
        if (source == nullptr) {
            agent.explain("the site is taken or gone");
            return ai::status::failure;
        }
        if (!agent.has_passed(own.started, std::max(0.5, 2 - 0.1 * skill.loads))) {
            return ai::status::running;
        }
        ++skill.loads;
        agent.append(into, source->yields);
        if (--source->stock == 0) {
            agent.host().state.bodies.destroy(id{own.claimed.id});
        }
        return ai::status::success;
    }

    static void exit(context& agent, state& own, memory&, ai::exit_reason) {
        if (body* const source = find_body(agent, own.claimed)) {
            source->worker = id::null;
        }
    }
};

struct deliver {
    ai::input<ai::list_of<goods>> load;

    void declare(ai::parameters& list) { list.add("load", load, "What goes into the store."); }
    void tick(context& agent) const {
        for (const goods each : agent.get(load)) {
            ++agent.host().state.stored[static_cast<int>(each)];
        }
    }
};

struct bite {
    ai::input<ai::entity> prey;

    void declare(ai::parameters& list) { list.add("prey", prey, "Whom to bite, if within reach."); }
    bool tick(context& agent) const {
        body* const victim = find_body(agent, agent.get(prey));
        const bool is_in_reach =
            victim != nullptr && distance(victim->position, own_body(agent).position) < 2;
        if (is_in_reach) {
            victim->health = std::max(victim->health - 10, 1.0F);
        }
        return is_in_reach;
    }
};

void add_facts(ai::catalogue<game>& known) {
    known.fact("home", "The store and the hearth.",
               [](const game& host, ai::entity) { return host.state.home; });
    known.fact("hunger", "From 0 to 1.",
               [](const game& host, ai::entity self) { return body_of(host, self).hunger; });
    known.fact("sites", "Where there is work, the nearest first.",
               [](const game& host, ai::entity self) { return known_of(host, self, species::site); });
    known.fact("wolves", "Those in sight, the nearest first.",
               [](const game& host, ai::entity self) { return known_of(host, self, species::wolf); });
    known.fact("colonists", "Those in sight, the nearest first.",
               [](const game& host, ai::entity self) { return known_of(host, self, species::colonist); });

    known.fact_about("position", "Where it is; unset if the asker cannot tell.",
                     [](const game& host, ai::entity asker, ai::entity other) {
                         const body* const seen = as_known_to(host, asker, other);
                         return seen ? std::optional(seen->position) : std::nullopt;
                     });
    known.fact_about("health", "Of 100; 0 if the asker cannot tell.",
                     [](const game& host, ai::entity asker, ai::entity other) {
                         const body* const seen = as_known_to(host, asker, other);
                         return seen ? seen->health : 0;
                     });
    known.fact_about("yields", "What a site gives.",
                     [](const game& host, ai::entity asker, ai::entity other) {
                         const body* const seen = as_known_to(host, asker, other);
                         return seen ? seen->yields : goods::wood;
                     });
}

} // namespace

ai::catalogue<game> make_catalogue() {
    ai::catalogue<game> known;
    known.record("vec3", "A place, in metres.", ai::field{"x", &vec3::x}, ai::field{"y", &vec3::y},
                 ai::field{"z", &vec3::z});
    known.enumeration<goods>("goods", "What a site gives.", {"wood", "stone", "berries"});
    add_facts(known);
    known.action<walk_to>("walk_to", "Asks another thread for a path, and follows it.")
        .action<gather>("gather", "Works a site for one load.")
        .action<deliver>("deliver", "Adds to the colony's store.")
        .action<bite>("bite", "Hurts a colonist.")
        .action("eat", "Ends its hunger.", [](context& agent) { own_body(agent).hunger = 0; });
    return known;
}

ai::community make_minds(const game& host, const ai::tree& colonist, const ai::tree& wolf) {
    ai::community minds(/*seed*/ 7);
    for (const species kind : {species::colonist, species::wolf}) {
        ai::population& agents = minds[minds.add(kind == species::wolf ? wolf : colonist)];
        for (const id each : host.state.bodies.all(kind)) {
            agents.add(entity_of(each), /*group*/ static_cast<ai::group_id>(kind));
        }
    }
    return minds;
}

void step(game& host, ai::community& minds) {
    ++host.state.frame;
    for (const id each : host.state.bodies.all(species::colonist)) {
        host.state.bodies.find(each)->hunger += 0.001F;
    }
    minds.tick(host, host.state.seconds());
}

std::string name_of(const game& host, ai::entity thing) {
    const body* const found = host.state.bodies.find(id{thing.id});
    return found ? found->name : "something gone";
}

} // namespace colony
