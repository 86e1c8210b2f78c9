// The game's own side, which knows nothing of Vigil.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace colony {

struct vec3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

float distance(vec3 from, vec3 to);
/// Goes at most `stride` of the way.
vec3 towards(vec3 from, vec3 to, float stride);
float ground_height(float x, float y);
/// Waypoints that follow the ground. It stands for a search that is too slow for one frame.
std::vector<vec3> find_path(vec3 from, vec3 to);

/// As in EnTT: an index in the low half, and in the high half a version that tells its users apart.
enum class id : std::uint64_t { null = ~std::uint64_t{0} };

enum class species : std::uint8_t { colonist, wolf, site };
enum class goods : std::uint8_t { wood, stone, berries };

struct body {
    std::string name;
    species is = species::site;
    vec3 position;
    float health = 100;
    float hunger = 0;
    bool is_walking = false;
    /// What a site gives, how much is left, and who is working it.
    goods yields = goods::wood;
    int stock = 0;
    id worker = id::null;
};

class registry {
public:
    id create(body made);
    void destroy(id gone);
    /// Null for one that has been destroyed.
    body* find(id wanted);
    const body* find(id wanted) const;
    std::vector<id> all(species wanted) const;

private:
    struct slot {
        id self;
        bool is_alive;
        body held;
    };
    std::vector<slot> slots_;
};

/// All of the game's side that a save holds.
struct world {
    registry bodies;
    vec3 home;
    int stored[3] = {};
    int frame = 0;

    double seconds() const { return frame / 20.0; }
};

/// Six colonists, a wolf and some sites.
world found_colony();

/// Runs jobs on another thread.
class job_queue {
public:
    using path_job = std::packaged_task<std::vector<vec3>()>;

    job_queue();
    ~job_queue();
    std::future<std::vector<vec3>> submit(path_job job);

private:
    void work();

    std::mutex guard_;
    std::condition_variable has_news_;
    std::deque<path_job> waiting_;
    bool is_closing_ = false;
    std::thread worker_;
};

/// The host that leaves and facts are given.
struct game {
    world state = found_colony();
    job_queue jobs;
};

} // namespace colony
