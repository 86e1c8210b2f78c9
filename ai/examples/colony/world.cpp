#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace colony {

float distance(vec3 from, vec3 to) {
    const vec3 gap{to.x - from.x, to.y - from.y, to.z - from.z};
    return std::sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
}

vec3 towards(vec3 from, vec3 to, float stride) {
    const float share = stride / std::max(distance(from, to), stride);
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
            from.z + (to.z - from.z) * share};
}

float ground_height(float x, float y) {
    return (x * x + y * y) / 200;
}

std::vector<vec3> find_path(vec3 from, vec3 to) {
    constexpr int most_waypoints = 100;
    std::vector<vec3> path;
    for (int count = 0; count < most_waypoints && distance(from, to) > 3; ++count) {
        from = towards(from, to, 2);
        from.z = ground_height(from.x, from.y);
        path.push_back(from);
    }
    path.push_back(to);
    return path;
}

id registry::create(body made) {
    constexpr std::uint64_t next_version = std::uint64_t{1} << 32;
    for (slot& each : slots_) {
        if (!each.is_alive) {
            each = {id{static_cast<std::uint64_t>(each.self) + next_version}, true, std::move(made)};
            return each.self;
        }
    }
    // Versions start high, so that an id which went through a double would be found out at once.
    slots_.push_back({id{0xC0100000 * next_version + slots_.size()}, true, std::move(made)});
    return slots_.back().self;
}

void registry::destroy(id gone) {
    if (find(gone) != nullptr) {
        slots_[static_cast<std::uint32_t>(gone)].is_alive = false;
    }
}

const body* registry::find(id wanted) const {
    const auto index = static_cast<std::uint32_t>(wanted);
    const bool is_there = index < slots_.size() && slots_[index].is_alive && slots_[index].self == wanted;
    return is_there ? &slots_[index].held : nullptr;
}

body* registry::find(id wanted) {
    return const_cast<body*>(std::as_const(*this).find(wanted));
}

std::vector<id> registry::all(species wanted) const {
    std::vector<id> found;
    for (const slot& each : slots_) {
        if (each.is_alive && each.held.is == wanted) {
            found.push_back(each.self);
        }
    }
    return found;
}

world found_colony() {
    world made;
    const auto place = [](float x, float y) { return vec3{x, y, ground_height(x, y)}; };
    float along = 0;
    for (const char* name : {"Ada", "Bram", "Cleo", "Dov", "Edda", "Finn"}) {
        along += 1;
        made.bodies.create(
            {.name = name, .is = species::colonist, .position = place(along, 0), .hunger = along / 10});
    }
    made.bodies.create({.name = "Wolf", .is = species::wolf, .position = place(40, 30)});
    for (int index = 0; index < 9; ++index) {
        const int row = index / 3;
        made.bodies.create(
            {.name = "Site " + std::to_string(index + 1),
             .position = place(static_cast<float>(index % 3 * 8 - 6), static_cast<float>(row * 9 - 7)),
             .yields = static_cast<goods>((index + row) % 3),
             .stock = 4 + index});
    }
    return made;
}

job_queue::job_queue() : worker_([this] { work(); }) {}

job_queue::~job_queue() {
    {
        const std::lock_guard lock(guard_);
        is_closing_ = true;
    }
    has_news_.notify_one();
    worker_.join();
}

std::future<std::vector<vec3>> job_queue::submit(path_job job) {
    const std::lock_guard lock(guard_);
    has_news_.notify_one();
    return waiting_.emplace_back(std::move(job)).get_future();
}

void job_queue::work() {
    for (std::unique_lock lock(guard_);; lock.lock()) {
        has_news_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
        if (is_closing_) {
            return;
        }
        path_job job = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        job();
    }
}

} // namespace colony
