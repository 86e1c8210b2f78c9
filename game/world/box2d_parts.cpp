#include "game/world/box2d_parts.hpp"

#include "game/level/angles.hpp"

#include <algorithm>
#include <cstdlib>

namespace vigil::world {
namespace {

constexpr unsigned sides = 4;
/// A face is cut at each multiple of this, so that making one is never much work.
constexpr int longest_face = 32;

std::size_t block_of(const nav::terrain& land, nav::tile at) {
    constexpr int side = 8;
    const int block = at.y / side * (land.width() / side + 1) + at.x / side;
    return static_cast<std::size_t>(block);
}

/// Whether something that a tile stops could be on the next one.
bool exposed(const nav::terrain& land, nav::tile at, unsigned side) {
    return land.ground_at(at + nav::steps[side]) < land.ground_at(at);
}

/// Far more than can surround one actor. Only a heap has more, and it still spreads with so many.
constexpr int most_contacts = 32;

bool is_swamped(const b2Fixture& fixture) {
    int count = 0;
    for (const b2ContactEdge* edge = fixture.GetBody()->GetContactList();
         edge != nullptr && count < most_contacts; edge = edge->next) {
        ++count;
    }
    return count == most_contacts;
}

/// Box2D cannot tell which way to part two circles that share a centre.
void part_if_stacked(const b2Body& staying, b2Body& moving, std::size_t index) {
    if (staying.GetPosition() == moving.GetPosition()) {
        const vec2 nudge = direction_of(static_cast<float>(index)) * 0.01F;
        moving.SetTransform(moving.GetPosition() + to_box2d(nudge), 0);
    }
}

bool may_touch_another(const b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        const b2Contact& contact = *edge->contact;
        if (contact.IsTouching() ||
            b2TestOverlap(contact.GetFixtureA()->GetAABB(0), contact.GetFixtureB()->GetAABB(0))) {
            return true;
        }
    }
    return false;
}

/// Whether a move stays within the loose box by which Box2D finds a body's neighbours. Only Box2D's own step
/// stretches a new box along the way ahead, so that it lasts.
bool keeps_its_box(const b2World& box2d, const b2Body& body, b2Vec2 to) {
    const b2Fixture& fixture = *body.GetFixtureList();
    // A proxy's first member is its box, and there is no other way to its id.
    const auto& proxy = reinterpret_cast<const b2FixtureProxy&>(fixture.GetAABB(0));
    const b2Vec2 half{fixture.GetShape()->m_radius, fixture.GetShape()->m_radius};
    return box2d.GetContactManager().m_broadPhase.GetFatAABB(proxy.proxyId).Contains({to - half, to + half});
}

} // namespace

void attach(b2Body& body, const b2Shape& shape, fixture_tag tag, float mass, float bounce) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    if (mass > 0) {
        b2MassData at_unit_density{};
        shape.ComputeMass(&at_unit_density, 1);
        fixture.density = mass / at_unit_density.mass;
    }
    fixture.friction = 0;
    fixture.restitution = bounce;
    fixture.userData.pointer = tag.packed();
    body.CreateFixture(&fixture);
}

nearby_walls::nearby_walls(b2World& box2d, const nav::terrain& land)
    : box2d_(&box2d), blocks_(block_of(land, {land.width(), land.height()}) + 1), built_(land.cell_count()) {}

void nearby_walls::cover_tile(const nav::grid& map, nav::tile at, vec2 seen_from) {
    const nav::terrain& land = map.land();
    if (land.ground_at(at) == nav::ground::door) {
        if (map.door_closed(at) && built_[land.cell_of(at)] == 0) {
            build_door(at, land.cell_of(at));
        }
        return;
    }
    for (unsigned side = 0; side < sides; ++side) {
        const bool faces_it = dot(seen_from - nav::centre_of(at), nav::centre_of(nav::steps[side])) > 0;
        // A tile with an exposed side is on the map or its border, and so has a cell.
        if (faces_it && exposed(land, at, side) && (built_[land.cell_of(at)] & (1U << side)) == 0) {
            build_face(land, at, side);
        }
    }
}

/// One box, half a tile deep, for the whole stretch of wall, so that nothing catches on a seam.
void nearby_walls::build_face(const nav::terrain& land, nav::tile at, unsigned side) {
    const nav::ground kind = land.ground_at(at);
    const nav::tile out = nav::steps[side];
    const nav::tile along{std::abs(out.y), std::abs(out.x)};
    const auto stretch_of = [&](nav::tile each) {
        return (each.x * along.x + each.y * along.y) / longest_face;
    };
    const auto belongs = [&](nav::tile each) {
        return land.ground_at(each) == kind && exposed(land, each, side) &&
               stretch_of(each) == stretch_of(at);
    };
    nav::tile first = at;
    while (belongs(first - along)) {
        first = first - along;
    }
    nav::tile past = first;
    for (; belongs(past); past = past + along) {
        built_[land.cell_of(past)] |= static_cast<std::uint8_t>(1U << side);
    }
    const vec2 half = nav::centre_of(past - first) / 2 + nav::centre_of({along.y, along.x}) / 4;
    const vec2 centre = nav::centre_of(first + past - along) / 2 + nav::centre_of(out) / 4;
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y, to_box2d(centre), 0);
    b2Body*& block = blocks_[block_of(land, first)];
    if (block == nullptr) {
        const b2BodyDef unmoving;
        block = box2d_->CreateBody(&unmoving);
    }
    attach(*block, box,
           {kind == nav::ground::wall ? part::wall : part::low_cover, land.cell_of(first) * sides + side});
}

void nearby_walls::build_door(nav::tile at, nav::cell cell) {
    b2BodyDef definition;
    definition.position = to_box2d(nav::centre_of(at));
    b2Body* body = box2d_->CreateBody(&definition);
    b2PolygonShape square;
    square.SetAsBox(0.5F, 0.5F);
    attach(*body, square, {part::door, cell});
    doors_.emplace_back(cell, body);
    built_[cell] = 1;
}

void nearby_walls::remove_opened_doors(const nav::grid& map) {
    std::erase_if(doors_, [&](const auto& door) {
        const auto [cell, body] = door;
        if (!map.door_closed(cell)) {
            box2d_->DestroyBody(body);
            built_[cell] = 0;
        }
        return built_[cell] == 0;
    });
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
            if (is_swamped(*each.first) || is_swamped(*each.second)) {
                continue;
            }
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

void coasting_bodies::take_out(b2World& box2d, float seconds) {
    // Box2D's own list goes through memory in order.
    for (b2Body* body = box2d.GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetLinearVelocity() == b2Vec2{0, 0} || body->GetLinearDamping() != 0) {
            continue;
        }
        const b2Vec2 to = body->GetPosition() + seconds * body->GetLinearVelocity();
        if (keeps_its_box(box2d, *body, to) && !may_touch_another(*body)) {
            moves_.push_back({body, to, body->GetLinearVelocity()});
            body->SetAwake(false);
        }
    }
}

void coasting_bodies::put_back() {
    for (const move& each : moves_) {
        each.body->SetTransform(each.to, 0);
        each.body->SetLinearVelocity(each.velocity);
    }
    moves_.clear();
}

} // namespace vigil::world
