// Runs BulletML patterns on libbulletml 0.0.6 (Debian: libbulletml-dev) under a fixed host.
//
//   g++ -std=c++17 -O2 libbulletml.cpp -l:libbulletml.a -o reference
//   reference trace FILE      one line per tick: tick fired alive mean_x mean_y rms_distance
//   reference bench FILE...   one line per file: counts, then CPU nanoseconds
//
// Host rules
//   - x grows right, y down. Angles are degrees clockwise from up, kept in [0, 360).
//   - $rank is 0.5 and the default speed is 1. Aim points at the fixed target (200, 560).
//   - The emitter is an ordinary bullet that runs every top* action. It starts at (240, 160)
//     with direction 180 and speed 0.5, so that relative speeds and directions mean something.
//     It moves, vanishes and is culled like any other; it counts as alive, but not as fired.
//   - Each tick, each bullet runs its script, is removed if it vanished, and otherwise moves by
//     speed * (sin, -cos)(direction) plus its <accel> vector, which starts at zero.
//   - After moving, a bullet is culled if it is more than 8 + 1297/4096 outside the 480 x 640
//     field. The odd margin keeps round speeds from landing exactly on the edge.
//   - A new bullet appears where its parent stood before moving. It is alive on the tick it is
//     fired, and first runs and moves on the next. A bullet whose script ends flies on.
//   - trace: ticks 0 to 599, $rand always 0.5, no restart. Statistics are taken at the end of
//     the tick; distance is from the emitter's start; all three are 0 when nothing is alive.
//   - bench: 3600 ticks, fastest of 3 identical runs, parsing excluded. $rand is xorshift32
//     (13, 17, 5; seed 1) / 2^32. An emitter whose top actions have all ended is removed, and a
//     tick that starts without an emitter gets a new one. Each bullet that moves and is not
//     culled is tested against a circle of radius 4 around the target; hits are only counted.
//     A bullet-tick is one bullet alive at the start of one tick.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <vector>
#include <bulletml/bulletmlparser.h>  // must come first
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // the next header uses std::auto_ptr
#include <bulletml/bulletmlrunnerimpl.h>

constexpr double kWidth = 480, kHeight = 640, kMargin = 8 + 1297.0 / 4096;
constexpr double kStartX = 240, kStartY = 160, kStartDirection = 180, kStartSpeed = 0.5;
constexpr double kTargetX = 200, kTargetY = 560, kHitRadius = 4;
constexpr double kRadiansPerDegree = M_PI / 180;
constexpr int kTraceTicks = 600, kBenchTicks = 3600, kBenchRuns = 3;

double wrap(double degrees) { return degrees - 360 * std::floor(degrees / 360); }

using ScriptPtr = std::unique_ptr<struct Script>;
struct Bullet {  // Velocity is cached: without a running script there is no trigonometry or call.
    double x, y, vx, vy;
    ScriptPtr script;
    void steer(double direction, double speed, double ax = 0, double ay = 0) {
        vx = speed * std::sin(direction * kRadiansPerDegree) + ax;
        vy = -speed * std::cos(direction * kRadiansPerDegree) + ay;
    }
};

struct World {
    BulletMLParser* pattern;
    bool benchmark;
    std::vector<Bullet> bullets{}, newborn{};
    Bullet* running = nullptr;
    Script* emitter = nullptr;
    unsigned random = 1;
    int tick = 0;
    long fired = 0, hits = 0;
};

struct Script final : BulletMLRunner {
    World& world;
    double direction, speed, ax = 0, ay = 0;
    bool steered = false, vanished = false;

    template <class Source>
    Script(Source* source, World& w, double d, double s)
        : BulletMLRunner(source), world(w), direction(wrap(d)), speed(s) {}

    // isEnd() turns true as soon as any one top action ends; the others may still be running.
    bool finished() const {
        return std::all_of(impl_.begin(), impl_.end(), [](auto* top) { return top->isEnd(); });
    }
    void fire(double d, double s, Script* script) {
        world.fired++;
        world.newborn.push_back({world.running->x, world.running->y, 0, 0, ScriptPtr(script)});
        world.newborn.back().steer(d, s);
    }

    void createSimpleBullet(double d, double s) override { fire(d, s, nullptr); }
    void createBullet(BulletMLState* state, double d, double s) override {
        fire(d, s, new Script(state, world, d, s));
    }
    double getAimDirection() override {
        const Bullet& from = *world.running;
        return wrap(std::atan2(kTargetX - from.x, from.y - kTargetY) / kRadiansPerDegree);
    }
    double getRand() override {
        if (!world.benchmark) return 0.5;
        unsigned& r = world.random;
        r ^= r << 13, r ^= r >> 17, r ^= r << 5;
        return r / 4294967296.0;
    }
    double getBulletDirection() override { return direction; }
    double getBulletSpeed() override { return speed; }
    double getBulletSpeedX() override { return ax; }
    double getBulletSpeedY() override { return ay; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return 0.5; }
    int getTurn() override { return world.tick; }
    void doVanish() override { vanished = true; }
    void doChangeDirection(double d) override { direction = wrap(d), steered = true; }
    void doChangeSpeed(double s) override { speed = s, steered = true; }
    void doAccelX(double a) override { ax = a, steered = true; }
    void doAccelY(double a) override { ay = a, steered = true; }
};

// Runs and moves one bullet; false means that it is gone.
inline bool advance(World& w, Bullet& b) {
    if (Script* s = b.script.get()) {
        w.running = &b;
        s->run();
        if (s->vanished) return false;
        if (s->steered) b.steer(s->direction, s->speed, s->ax, s->ay);
        s->steered = false;
        if (s->finished()) {
            if (s != w.emitter) b.script.reset();
            else if (w.benchmark) return false;
        }
    }
    b.x += b.vx, b.y += b.vy;
    if (b.x < -kMargin || b.x > kWidth + kMargin || b.y < -kMargin || b.y > kHeight + kMargin)
        return false;
    const double dx = b.x - kTargetX, dy = b.y - kTargetY;
    w.hits += dx * dx + dy * dy < kHitRadius * kHitRadius;
    return true;
}

void step(World& w) {
    for (size_t i = 0; i < w.bullets.size();) {
        if (advance(w, w.bullets[i])) { i++; continue; }
        if (w.bullets[i].script.get() == w.emitter) w.emitter = nullptr;
        std::swap(w.bullets[i], w.bullets.back());
        w.bullets.pop_back();
    }
    for (Bullet& b : w.newborn) w.bullets.push_back(std::move(b));
    w.newborn.clear();
    w.tick++;
}

void addEmitter(World& w) {
    w.emitter = new Script(w.pattern, w, kStartDirection, kStartSpeed);
    w.bullets.push_back({kStartX, kStartY, 0, 0, ScriptPtr(w.emitter)});
    w.bullets.back().steer(kStartDirection, kStartSpeed);
}

void trace(BulletMLParser& pattern) {
    World w{&pattern, false};
    addEmitter(w);
    for (int tick = 0; tick < kTraceTicks; tick++) {
        step(w);
        double x = 0, y = 0, squares = 0;
        for (const Bullet& b : w.bullets) {
            x += b.x, y += b.y;
            squares += (b.x - kStartX) * (b.x - kStartX) + (b.y - kStartY) * (b.y - kStartY);
        }
        const double n = std::max<size_t>(w.bullets.size(), 1);
        std::printf("%d %ld %zu %.4f %.4f %.4f\n", tick, w.fired, w.bullets.size(), x / n, y / n,
                    std::sqrt(squares / n));
    }
}

void bench(BulletMLParser& pattern) {
    double ns = INFINITY;
    size_t bulletTicks = 0, peak = 0;
    long fired = 0, hits = 0;
    for (int run = 0; run < kBenchRuns; run++) {
        World w{&pattern, true};
        w.bullets.reserve(1 << 16);
        bulletTicks = 0;
        const std::clock_t start = std::clock();
        while (w.tick < kBenchTicks) {
            if (!w.emitter) addEmitter(w);
            bulletTicks += w.bullets.size();
            peak = std::max(peak, w.bullets.size());
            step(w);
        }
        ns = std::min(ns, (std::clock() - start) * 1e9 / CLOCKS_PER_SEC);
        fired = w.fired, hits = w.hits;
    }
    std::printf("%zu %d %ld %zu %ld %.3f %.1f %s\n", bulletTicks, kBenchTicks, fired, peak, hits,
                ns / bulletTicks, ns / kBenchTicks, pattern.getName());
}

int main(int argc, char** argv) try {
    const std::string mode = argc > 2 ? argv[1] : "";
    if (mode != "bench" && !(mode == "trace" && argc == 3))
        throw std::runtime_error("usage: trace FILE | bench FILE...");
    if (mode == "bench")
        std::puts("# bullet_ticks ticks fired peak hits ns_per_bullet_tick ns_per_tick file");
    for (int i = 2; i < argc; i++) {
        BulletMLParserTinyXML pattern(argv[i]);
        pattern.build();
        mode == "bench" ? bench(pattern) : trace(pattern);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "reference: %s\n", error.what());
    return 1;
}
