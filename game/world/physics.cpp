#include "game/world/physics.hpp"

#include "game/world/box2d_parts.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace vigil::world {
namespace {

constexpr float actor_mass = 1;
constexpr float immovable_mass = 1000;
constexpr float crate_mass = 4;
constexpr float crate_drag = 15;
constexpr float projectile_mass = 0.01F;
constexpr float projectile_radius = 0.05F;
constexpr float thrown_bounce = 0.35F;

/// A step is cut into parts in which no actor moves further. It is under half a radius, so two that meet
/// head on touch long before they could pass.
constexpr float longest_move = 0.11F;
/// How near a wall must be for a body to touch it in its next move.
constexpr float actor_reach = nav::actor_radius + longest_move + b2_polygonRadius;
constexpr float crate_reach = nav::crate_half_size + longest_move + 2 * b2_polygonRadius;
constexpr int velocity_iterations = 8;
/// A queue of fast actors needs more rounds to come to rest.
constexpr int fast_velocity_iterations = 40;
constexpr int position_iterations = 3;
/// Bodies are made strip by strip across the map.
constexpr int strip_height = 24;

bool blocks_walking(const nav::grid& map, nav::tile at) {
    return !map.land().walkable(at) || map.door_closed(at);
}

/// Whether a move to a neighbouring tile ends in a wall, or slips between two that meet at a corner.
bool breaks_through(const nav::grid& map, nav::tile from, nav::tile to) {
    return blocks_walking(map, to) ||
           (blocks_walking(map, {from.x, to.y}) && blocks_walking(map, {to.x, from.y}));
}

template <class Visit>
void for_each_fixture(const b2World& box2d, vec2 top_left, vec2 bottom_right, Visit visit) {
    struct query final : b2QueryCallback {
        explicit query(Visit& given) : visit(&given) {}
        bool ReportFixture(b2Fixture* found) override {
            (*visit)(*found);
            return true;
        }
        Visit* visit;
    } callback(visit);
    box2d.QueryAABB(&callback, {to_box2d(top_left), to_box2d(bottom_right)});
}

physics_shape shape_of(const b2Fixture& fixture) {
    b2AABB bounds;
    fixture.GetShape()->ComputeAABB(&bounds, fixture.GetBody()->GetTransform(), 0);
    return {fixture.GetType() == b2Shape::e_circle ? physics_shape::kind::circle : physics_shape::kind::box,
            from_box2d(bounds.GetCenter()), from_box2d(bounds.GetExtents()),
            fixture.GetBody()->GetType() == b2_staticBody, fixture.GetBody()->IsAwake()};
}

} // namespace

class physics::bodies final : public b2ContactListener {
public:
    explicit bodies(const state& shown) : walls_(box2d, shown.grid.land()) {
        box2d.SetContactFilter(&order_);
        box2d.SetContactListener(this);
        box2d.SetAutoClearForces(false);
        b2PolygonShape square;
        square.SetAsBox(nav::crate_half_size, nav::crate_half_size);
        for (const crate& each : shown.crates) {
            if (!shown[each.thing].on) {
                crates_.push_back(nullptr);
                continue;
            }
            b2Body& body = make_moving(each.position, each.velocity);
            body.SetLinearDamping(crate_drag);
            attach(body, square, {part::crate, crates_.size()}, crate_mass);
            crates_.push_back(&body);
            walls_.cover(shown.grid, each.position, crate_reach);
        }
        add_actors(shown);
    }

    void step(state& moved) {
        strikes.clear();
        walls_.remove_opened_doors(moved.grid);
        for (std::size_t index = 0; index < crates_.size(); ++index) {
            if (crates_[index] != nullptr && !moved[moved.crates[index].thing].on) {
                box2d.DestroyBody(std::exchange(crates_[index], nullptr));
            } else if (crates_[index] != nullptr &&
                       moved.crates[index].velocity != from_box2d(crates_[index]->GetLinearVelocity())) {
                // It is being hauled.
                crates_[index]->SetLinearVelocity(to_box2d(moved.crates[index].velocity));
            }
        }
        add_actors(moved);
        follow_projectiles(moved.projectiles, moved.grid);
        const float fastest = follow_actors(moved.actors, moved.grid);
        order_.settle(box2d);

        // Short moves keep actors out of walls, so only projectiles need Box2D's costly sweeps.
        box2d.SetContinuousPhysics(!projectiles_.empty());
        const int parts = std::max(1, static_cast<int>(std::ceil(fastest * step_seconds / longest_move)));
        for (int done = 0; done < parts; ++done) {
            const float seconds = step_seconds / static_cast<float>(parts);
            if (projectiles_.empty()) {
                coasting_.take_out(box2d, seconds);
            }
            box2d.Step(seconds, parts == 1 ? velocity_iterations : fast_velocity_iterations,
                       position_iterations);
            coasting_.put_back();
            read_back(moved);
            order_.settle(box2d);
        }
    }

    void BeginContact(b2Contact* contact) override {
        b2Fixture* met = contact->GetFixtureA();
        b2Fixture* bullet = contact->GetFixtureB();
        if (fixture_tag::of(*met).kind == part::bullet) {
            std::swap(met, bullet);
        }
        if (fixture_tag::of(*bullet).kind != part::bullet) {
            return;
        }
        const b2Body* body = bullet->GetBody();
        const auto index = static_cast<std::size_t>(
            std::find(projectiles_.begin(), projectiles_.end(), body) - projectiles_.begin());
        if (std::none_of(strikes.begin(), strikes.end(),
                         [&](const auto& each) { return each.bullet == index; })) {
            const fixture_tag tag = fixture_tag::of(*met);
            strikes.push_back({index, tag.kind == part::actor ? actor_at(tag.index) : actor_id::nobody,
                               from_box2d(body->GetPosition()),
                               normalized(from_box2d(body->GetLinearVelocity()))});
        }
    }

    b2World box2d{{0, 0}};
    std::vector<bullet_strike> strikes;

private:
    b2Body& make_moving(vec2 position, vec2 velocity) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = to_box2d(position);
        definition.linearVelocity = to_box2d(velocity);
        return *box2d.CreateBody(&definition);
    }

    void add_actors(const state& shown) {
        b2CircleShape circle;
        circle.m_radius = nav::actor_radius;
        // Box2D works through its bodies in order, and is much quicker when each is near the last.
        std::vector<std::tuple<int, int, std::size_t>> newcomers;
        for (std::size_t index = actors_.size(); index < shown.actors.size(); ++index) {
            if (shown.actors[index].alive) {
                const nav::tile at = nav::tile_of(shown.actors[index].position);
                newcomers.emplace_back(at.y / strip_height, at.x, index);
            }
        }
        std::sort(newcomers.begin(), newcomers.end());
        actors_.resize(shown.actors.size());
        for (const auto& [strip, column, index] : newcomers) {
            const vec2 position = shown.actors[index].position;
            actors_[index] = &make_moving(position, {});
            attach(*actors_[index], circle, {part::actor, index},
                   shown.actors[index].immovable ? immovable_mass : actor_mass);
            walls_.cover(shown.grid, position, actor_reach);
        }
    }

    /// Returns the highest speed.
    float follow_actors(const std::vector<actor>& actors, const nav::grid& map) {
        float fastest_squared = 0;
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            b2Body*& body = actors_[index];
            const actor& each = actors[index];
            if (body == nullptr) {
                continue;
            }
            if (!each.alive) {
                box2d.DestroyBody(std::exchange(body, nullptr));
                continue;
            }
            if (from_box2d(body->GetPosition()) != each.position) {
                walls_.cover(map, each.position, actor_reach);
                body->SetTransform(to_box2d(each.position), 0);
                body->SetAwake(true);
            }
            body->SetLinearVelocity(to_box2d(each.velocity));
            fastest_squared = std::max(fastest_squared, length_squared(each.velocity));
        }
        return std::sqrt(fastest_squared);
    }

    void follow_projectiles(std::vector<projectile>& flying, const nav::grid& map) {
        b2CircleShape circle;
        circle.m_radius = projectile_radius;
        projectiles_.resize(flying.size());
        for (std::size_t index = 0; index < flying.size(); ++index) {
            b2Body*& body = projectiles_[index];
            const projectile& each = flying[index];
            if (body == nullptr) {
                body = &make_moving(each.position, {});
                body->SetBullet(true);
                const bool bullet = !each.item;
                attach(*body, circle, {bullet ? part::bullet : part::thrown, index_of(each.owner)},
                       projectile_mass, bullet ? 0 : thrown_bounce);
            }
            body->SetLinearVelocity(to_box2d(each.velocity));
            walls_.cover(map, each.position, length(each.velocity) * step_seconds + 2 * projectile_radius);
            if (each.spent) {
                box2d.DestroyBody(std::exchange(body, nullptr));
            }
        }
        std::erase(projectiles_, nullptr);
        std::erase_if(flying, [](const projectile& each) { return each.spent; });
    }

    /// A crush can press harder than the solver resists, so a centre that enters a wall is put back.
    void read_position(b2Body& body, vec2& position, const nav::grid& map, float body_reach) {
        const vec2 reached = from_box2d(body.GetPosition());
        if (reached == position) {
            return;
        }
        const nav::tile from = nav::tile_of(position);
        const nav::tile to = nav::tile_of(reached);
        if (from != to && breaks_through(map, from, to)) {
            body.SetTransform(to_box2d(position), 0);
        } else {
            position = reached;
        }
        walls_.cover(map, position, body_reach);
    }

    void read_back(state& moved) {
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            if (actors_[index] != nullptr) {
                actor& each = moved.actors[index];
                // However heavy, a body would creep under a steady push.
                if (each.immovable && moved.intents[index].velocity == vec2{} &&
                    from_box2d(actors_[index]->GetPosition()) != each.position) {
                    actors_[index]->SetTransform(to_box2d(each.position), 0);
                }
                read_position(*actors_[index], each.position, moved.grid, actor_reach);
                each.velocity = (each.position - each.previous.position) * ticks_per_second;
            }
        }
        for (std::size_t index = 0; index < crates_.size(); ++index) {
            if (crates_[index] != nullptr) {
                crate& each = moved.crates[index];
                read_position(*crates_[index], each.position, moved.grid, crate_reach);
                each.velocity = from_box2d(crates_[index]->GetLinearVelocity());
            }
        }
        for (std::size_t index = 0; index < projectiles_.size(); ++index) {
            projectile& each = moved.projectiles[index];
            each.position = from_box2d(projectiles_[index]->GetPosition());
            each.velocity = from_box2d(projectiles_[index]->GetLinearVelocity());
        }
    }

    nearby_walls walls_;
    contact_order order_;
    coasting_bodies coasting_;
    /// Beside the state's lists; null for the dead and the smashed.
    std::vector<b2Body*> actors_;
    std::vector<b2Body*> crates_;
    std::vector<b2Body*> projectiles_;
};

physics::physics(const state& shown) : bodies_(std::make_unique<bodies>(shown)) {}

physics::~physics() = default;

void physics::step(state& moved) {
    bodies_->step(moved);
}

const std::vector<bullet_strike>& physics::strikes() const {
    return bodies_->strikes;
}

bool physics::occupied(nav::tile at) const {
    const vec2 centre = nav::centre_of(at);
    const vec2 half{0.5F, 0.5F};
    bool found = false;
    for_each_fixture(bodies_->box2d, centre - half, centre + half, [&](b2Fixture& fixture) {
        const part kind = fixture_tag::of(fixture).kind;
        if (kind == part::actor || kind == part::crate) {
            const physics_shape shape = shape_of(fixture);
            found = found || (std::abs(shape.centre.x - centre.x) < shape.half_size.x + half.x &&
                              std::abs(shape.centre.y - centre.y) < shape.half_size.y + half.y);
        }
    });
    return found;
}

std::vector<physics_shape> physics::shapes(vec2 top_left, vec2 bottom_right) const {
    std::vector<physics_shape> found;
    for_each_fixture(bodies_->box2d, top_left, bottom_right,
                     [&](const b2Fixture& fixture) { found.push_back(shape_of(fixture)); });
    return found;
}

} // namespace vigil::world
