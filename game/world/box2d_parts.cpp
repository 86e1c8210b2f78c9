#include "game/world/box2d_parts.hpp"

#include "game/level/angles.hpp"

#include <algorithm>
#include <array>

namespace vigil::world {
namespace {

constexpr int chunk_side = 16;
/// More than the fastest thing moves in a step, plus its size and its place within its tile.
constexpr int chunk_margin = 3;

/// There is one chunk of solid ground before the map's first column and row.
constexpr int chunk_of(int line) {
    return (line + chunk_side) / chunk_side;
}

/// Box2D cannot tell which way to part two circles that share a centre.
void part_if_stacked(const b2Body& staying, b2Body& moving, std::size_t index) {
    if (staying.GetPosition() == moving.GetPosition()) {
        const vec2 nudge = direction_of(static_cast<float>(index)) * 0.01F;
        moving.SetTransform(moving.GetPosition() + to_box2d(nudge), 0);
    }
}

} // namespace

void attach(b2Body& body, const b2Shape& shape, fixture_tag tag, float mass, float bounce) {
    b2MassData at_unit_density{};
    shape.ComputeMass(&at_unit_density, 1);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = mass / at_unit_density.mass;
    fixture.friction = 0;
    fixture.restitution = bounce;
    fixture.userData.pointer = tag.packed();
    body.CreateFixture(&fixture);
}

wall_chunks::wall_chunks(b2World& box2d, const nav::terrain& land)
    : box2d_(&box2d), land_(&land), columns_(chunk_of(land.width() + chunk_margin) + 1),
      built_(static_cast<std::size_t>(columns_ * (chunk_of(land.height() + chunk_margin) + 1))) {}

void wall_chunks::cover(nav::tile near) {
    if (!land_->contains(near)) {
        return;
    }
    for (int row = chunk_of(near.y - chunk_margin); row <= chunk_of(near.y + chunk_margin); ++row) {
        for (int column = chunk_of(near.x - chunk_margin); column <= chunk_of(near.x + chunk_margin);
             ++column) {
            const auto chunk = static_cast<std::size_t>(row * columns_ + column);
            if (!built_[chunk]) {
                built_[chunk] = true;
                build({(column - 1) * chunk_side, (row - 1) * chunk_side}, chunk);
            }
        }
    }
}

/// Covers the chunk's solid tiles with few rectangles: each as wide as it can be, and then as tall.
void wall_chunks::build(nav::tile corner, std::size_t chunk) {
    std::array<std::array<nav::ground, chunk_side>, chunk_side> left{};
    for (int y = 0; y < chunk_side; ++y) {
        for (int x = 0; x < chunk_side; ++x) {
            left[y][x] = land_->ground_at(corner + nav::tile{x, y});
        }
    }
    b2BodyDef definition;
    definition.position = to_box2d(nav::centre_of(corner));
    b2Body* body = box2d_->CreateBody(&definition);
    std::size_t index = chunk * chunk_side * chunk_side;
    for (int y = 0; y < chunk_side; ++y) {
        for (int x = 0; x < chunk_side; ++x) {
            const nav::ground kind = left[y][x];
            if (nav::is_walkable(kind)) {
                continue;
            }
            int width = 1;
            while (x + width < chunk_side && left[y][x + width] == kind) {
                ++width;
            }
            int height = 0;
            while (y + height < chunk_side &&
                   std::count(left[y + height].begin() + x, left[y + height].begin() + x + width, kind) ==
                       width) {
                std::fill_n(left[y + height].begin() + x, width, nav::ground::floor);
                ++height;
            }
            const vec2 half = nav::centre_of({width, height}) / 2;
            b2PolygonShape box;
            box.SetAsBox(half.x, half.y, to_box2d(nav::centre_of({x, y}) + half - vec2{0.5F, 0.5F}), 0);
            attach(*body, box, {kind == nav::ground::wall ? part::wall : part::low_cover, index++});
        }
    }
}

bool contact_order::ShouldCollide(b2Fixture* first, b2Fixture* second) {
    if (settling_) {
        return true;
    }
    if (fixture_tag::of(*first).packed() > fixture_tag::of(*second).packed()) {
        std::swap(first, second);
    }
    const fixture_tag met = fixture_tag::of(*first);
    const fixture_tag moving = fixture_tag::of(*second);
    if (moving.kind < part::thrown) {
        waiting_.push_back({{met.packed(), moving.packed()}, first, second});
        return false;
    }
    // A projectile's contacts cannot wait: Box2D sweeps it against them within this step.
    if (met.kind == part::actor) {
        return moving.kind == part::bullet && met.index != moving.index;
    }
    return met.kind != part::low_cover && met.kind < part::actor;
}

void contact_order::settle(b2World& box2d) {
    // The world is not const; it only offers its contact manager that way.
    auto& contacts = const_cast<b2ContactManager&>(box2d.GetContactManager());
    contacts.FindNewContacts();
    std::sort(waiting_.begin(), waiting_.end(), [](const pair& a, const pair& b) { return a.tags < b.tags; });
    settling_ = true;
    for (const pair& each : waiting_) {
        if (fixture_tag::of(*each.first).kind == part::actor) {
            part_if_stacked(*each.first->GetBody(), *each.second->GetBody(),
                            fixture_tag::of(*each.second).index);
        }
        b2FixtureProxy first{.fixture = each.first};
        b2FixtureProxy second{.fixture = each.second};
        contacts.AddPair(&first, &second);
    }
    settling_ = false;
    waiting_.clear();
}

} // namespace vigil::world
