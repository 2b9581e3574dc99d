// How both readers read the serial collector of GraalVM's native image. Since GraalVM for JDK 21 its lines
// look like unified logging, and before that like those of JDK 8.

#include "emitters/records/loose_fields.h"
#include "validators/read/legacy_reader.h"
#include "validators/read/shared_rules.h"
#include "validators/read/unified_reader.h"

namespace gcsmith {
namespace {

using namespace field;

// Megabytes with two decimals.
struct FineMb : FixedPoint<2, (largest >> 24U)> {
  using Value = Size;
  static Field encode(Value size) { return {static_cast<std::uint64_t>((*size).count) * one >> 20U, '.'}; }
  static Value decode(const Field& field) {
    return {Bytes{static_cast<std::int64_t>((field.digits << 20U) / one)}, Precision::tenth_mb};
  }
};

constexpr auto kinds = words("Incremental GC", "Full GC");
using IsFull = Word<kinds, bool>;

constexpr auto titles = words("Pause ", "");
constexpr Pattern<"{}{} ({}) {}M->{}M {}ms", Word<titles>, IsFull, InParentheses, FineMb, FineMb, Millis>
    collection_ends;
constexpr auto causes =
    words("Collect on allocation", "java.lang.System.gc()", "Hinted GC", "Hint",
          "JvmtiEnv ForceGarbageCollection", "Heap Dump Initiated GC", "Diagnostic Command");
constexpr Pattern<"{}", Word<causes>> collection_starts;
constexpr auto spaces = words("Eden", "Survivor", "Old");
constexpr std::array space_pools{Pool::eden, Pool::survivor, Pool::old};
constexpr Pattern<"  {}: {}M->{}M", Word<spaces>, FineMb, FineMb> space_change;
constexpr Pattern<"Using Serial GC"> using_serial;
constexpr auto settings = words("Memory", "Minimum heap size", "Maximum heap size");
constexpr std::array setting_sizes{&JvmStart::memory, &JvmStart::min_heap, &JvmStart::max_heap};
constexpr Pattern<"  {}: {}M", Word<settings>, Mb> setting;

constexpr Pattern<"[Incremental GC "> incremental_opens;
constexpr Pattern<"[{} msec: {} ", Number, IsFull> stamped_opens;
constexpr Pattern<"{}K->{}K{}", Kb, Kb, Before<','>> heap_change;
// VerboseGC works without PrintGC, and then these are all there is of a collection.
constexpr Pattern<"[Heap policy parameters:"> settings_follow;
constexpr auto clock_units = words(" msec: ", "");
constexpr Pattern<"[[{}{} GC: before  epoch: {}  cause: {}", Number, Word<clock_units>, Number, Rest>
    verbose_opens;
constexpr auto types = words("incremental", "complete");
constexpr std::string_view policy_follows = "  policy: ";
constexpr std::string_view type_follows = "  type: ";
constexpr Pattern<" [{}{} GC: after   epoch: {}  cause: {}  policy: {}  type: {}", Number, Word<clock_units>,
                  Number, TextBefore<policy_follows>, TextBefore<type_follows>, Word<types, bool>>
    verbose_result;
constexpr Pattern<"  collection time: {} nanoSeconds]]", Nanos> verbose_time;
constexpr Pattern<"    collection: {}", Nanos> timer;

CollectionKind kind_of(bool is_full) { return is_full ? CollectionKind::full : CollectionKind::young; }

Size sum_of(Size first, Size second) {
  return first && second ? Size{*first + *second, Precision::tenth_mb} : Size{};
}

}  // namespace

void UnifiedReader::add_native_image_rules() {
  grammar_.on(collection_ends, [this](auto, bool is_full, std::string_view cause, Size before, Size after,
                                      Time duration) {
    if (!id_) return false;
    Collection& pause = unfinished_collection();
    events_.note_native_image();
    pause.kind = kind_of(is_full);
    pause.cause = events_.cause(cause);
    end_pause(pause, before, after, {}, duration);
    PerPool<PoolChange>& pools = pause.pools;
    set_change(pools[Pool::young], sum_of(pools[Pool::eden].before.used, pools[Pool::survivor].before.used),
               sum_of(pools[Pool::eden].after.used, pools[Pool::survivor].after.used), {});
    return true;
  });
  on_collection(collection_starts, [this](Collection& pause, auto /*cause*/) { pause.start = events_.now; });
  on_collection(space_change, [](Collection& pause, std::size_t space, Size before, Size after) {
    set_change(pause.pools[space_pools.at(space)], before, after, {});
  });
  grammar_.on(using_serial, [this] {
    JvmStart& start = events_.start();
    start.collector = CollectorKind::serial;
    start.at = events_.now;
    events_.note_native_image();
  });
  grammar_.on(setting, [this](std::size_t name, Size size) {
    if (id_) events_.start().*setting_sizes.at(name) = size;
    return static_cast<bool>(id_);
  });
}

void LegacyReader::add_native_image_rules() {
  grammar_.on<Fit::before_more>(incremental_opens, [this] { open_pause(false); });
  grammar_.on<Fit::before_more>(stamped_opens, [this](std::int64_t uptime_ms, bool is_full) {
    if (uptime_ms >= Time::limit / 1'000'000) return false;
    const Time uptime{std::chrono::milliseconds{uptime_ms}, Precision::ms};
    events_.read_clocks(uptime, {});
    stamps_[index_of(Decorator::uptime_millis)] = true;
    open_pause(is_full);
    pause().end.uptime = uptime;
    return true;
  });
  grammar_.on<Fit::middle>(heap_change, [this](Size before, Size after, auto) {
    if (!is_at(Stage::opened) || pause().cause == Cause::unknown) return false;
    events_.note_native_image();
    native_pause_is_shown_ = true;
    return change_heap(before, after, {});
  });

  grammar_.on(settings_follow, [this] { events_.note_native_image(); });
  grammar_.on<Fit::at_end>(verbose_opens, [this](auto...) {
    events_.note_native_image();
    native_pause_is_shown_ = false;
  });
  grammar_.on(verbose_result, [this](auto, auto, auto, std::string_view cause, auto, bool is_full) {
    if (std::exchange(native_pause_is_shown_, false)) return;
    events_.note_native_image();
    open_pause(is_full);
    pause().cause = events_.cause(cause);
  });
  const auto on_time = [this](Time duration) {
    if (events_.is_of_native_image() && is_at(Stage::opened)) close_bracket(duration);
    return events_.is_of_native_image();
  };
  grammar_.on_each(on_time, verbose_time, timer);
}

}  // namespace gcsmith
