#pragma once

#include "game/nav/grid.hpp"
#include "game/world/physics.hpp"

#include <box2d/box2d.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

// The parts of `physics`. Only its own source files include this.
namespace vigil::world {

inline b2Vec2 to_box2d(vec2 point) {
    return {point.x, point.y};
}

inline vec2 from_box2d(b2Vec2 point) {
    return {point.x, point.y};
}

/// What a fixture is. Of two that touch, the later kind is the one that moves more freely.
enum class part : std::uint8_t { wall, low_cover, door, crate, actor, thrown, bullet };

/// Names a fixture in a way that does not depend on when it was made.
struct fixture_tag {
    static constexpr unsigned index_bits = 28;

    part kind = part::wall;
    /// For a projectile, its owner.
    std::size_t index = 0;

    std::uintptr_t packed() const { return static_cast<std::uintptr_t>(kind) << index_bits | index; }
    static fixture_tag of(b2Fixture& fixture) {
        const std::uintptr_t packed = fixture.GetUserData().pointer;
        return {static_cast<part>(packed >> index_bits), packed & ((1U << index_bits) - 1)};
    }
};

/// Adds a fixture that nothing sticks to. `mass` is 0 for a static body.
void attach(b2Body& body, const b2Shape& shape, fixture_tag tag, float mass = 0, float bounce = 0);

/// Gives walls, low cover and closed doors their shapes as things come near enough to touch them. Routes keep
/// clear of walls, so most never need one, and Box2D's time goes with the number of shapes.
class nearby_walls {
public:
    nearby_walls(b2World& box2d, const nav::terrain& land);

    /// Makes all that is within `distance` of a point on either axis.
    void cover(const nav::grid& map, vec2 point, float distance) {
        const nav::tile first = nav::tile_of(point - vec2{distance, distance});
        const nav::tile last = nav::tile_of(point + vec2{distance, distance});
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (map.land().ground_at(nav::tile{x, y}) != nav::ground::floor) {
                    cover_tile(map, {x, y}, point);
                }
            }
        }
    }

    void remove_opened_doors(const nav::grid& map);

private:
    void cover_tile(const nav::grid& map, nav::tile at, vec2 seen_from);
    void build_face(const nav::terrain& land, nav::tile at, unsigned side);
    void build_door(nav::tile at, nav::cell cell);

    b2World* box2d_;
    /// Box2D searches a body's contacts for each new pair, so the faces are shared out among square blocks.
    std::vector<b2Body*> blocks_;
    std::vector<std::pair<nav::cell, b2Body*>> doors_;
    /// For each cell, a bit for each side that has its shape.
    std::vector<std::uint8_t> built_;
};

/// Decides what collides, and makes new contacts in order of their tags.
///
/// Box2D would make them in the order of its broad-phase tree, whose shape depends on every body. The solver
/// rounds differently in another order, so where an unseen player stands would change how guards jostle.
class contact_order final : public b2ContactFilter {
public:
    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;

    /// Finds new contacts and makes all that were put off. Call it after a step or after making bodies.
    void settle(b2World& box2d);

private:
    struct pair {
        std::pair<std::uintptr_t, std::uintptr_t> tags;
        b2Fixture* first;
        b2Fixture* second;
    };

    std::vector<pair> waiting_;
    bool settling_ = false;
};

/// Moves the bodies that touch nothing, by the same sum as Box2D's. It would make each an island of its own
/// and read the clock six times for it, which is half of its work on a calm level.
class coasting_bodies {
public:
    /// Puts them to sleep for the coming step. Any that moves with no damping must be a circle.
    void take_out(b2World& box2d, float seconds);
    void put_back();

private:
    struct move {
        b2Body* body;
        b2Vec2 to;
        b2Vec2 velocity;
    };

    std::vector<move> moves_;
};

} // namespace vigil::world
