#include "app/files/log_order.h"

#include <algorithm>
#include <map>

#include "validators/read/log_reader.h"

namespace gcsmith {
namespace {

// The least and the most of something that grows through a run.
struct Range {
  void take(Count value) {
    if (value && (!first || *value < *first)) first = value;
    if (value && (!last || *value > *last)) last = value;
  }

  Count first, last;
};

struct Extent final : EventHandler<Extent> {
  void take(const Moment& moment) {
    date.take(moment.epoch_ms);
    uptime.take(moment.uptime ? Count{(*moment.uptime).count()} : Count{});
  }
  void handle(const JvmStart& start) {
    begins_run |= is_blank();
    take(start.at);
  }
  void handle(const Stop& stop) {
    take(stop.start);
    take(stop.end);
    for (const Collection& collection : stop.collections) {
      take(collection.start);
      take(collection.end);
      begins_run |= !id.first && collection.id && *collection.id == 0;
      id.take(collection.id);
    }
  }
  void handle(const JvmExit& exit) {
    take(exit.at);
    ends_run |= static_cast<bool>(exit.pools[Pool::metaspace].used);
  }
  void handle(const LogBreak& /*log_break*/) {}
  void handle(const auto& event) { take(event.at); }

  [[nodiscard]] bool is_blank() const { return !date.first && !uptime.first && !id.first; }

  Range date, uptime, id;
  bool begins_run = false, ends_run = false;
};

enum class Reach : std::uint8_t { head, whole };

Extent extent_of(const LogFile& file, Reach reach) {
  constexpr std::size_t step = 16 << 10;
  constexpr std::size_t furthest = 16 << 20;
  Extent extent;
  try {
    InputFile input = file.open();
    LogReader reader(extent);
    std::size_t taken = 0;
    reader.read(file.name, [&](std::span<char> buffer) -> std::size_t {
      if (reach == Reach::whole) return input.read(buffer);
      if (taken > furthest || !extent.is_blank()) return 0;
      const std::size_t count = input.read(buffer.first(std::min(buffer.size(), step)));
      taken += count;
      return count;
    });
    reader.finish();
  } catch (const InputError&) {
    return extent;  // whatever is wrong with the file is told when it is read
  }
  return extent;
}

// What rotation has made of a file's name: gc.log.3 or gc.log.3.current, perhaps compressed later.
struct Slot {
  explicit Slot(std::string_view name) {
    for (const std::string_view ending : words(".gz", ".xz", ".bz2", ".zst", ".current")) {
      if (!name.ends_with(ending)) continue;
      name.remove_suffix(ending.size());
      is_current = ending == ".current";
    }
    constexpr std::size_t most_digits = 6;
    const std::size_t dot = name.find_last_not_of("0123456789");
    const std::size_t digits = name.size() - dot - 1;
    if (dot != std::string_view::npos && name[dot] == '.' && digits > 0 && digits <= most_digits) {
      number = std::stoll(std::string(name.substr(dot + 1)));
      name = name.substr(0, dot);
    }
    stem = name;
  }

  std::string stem;
  Count number;
  bool is_current = false;  // the JVM was writing to it
};

struct Piece {
  LogFile file;
  Slot slot;
  Extent extent;
  Piece* next = nullptr;
  bool is_continuation = false;
};

using Key = Range Extent::*;

// Joins files into runs, the surest joins first.
class RunFinder {
 public:
  // The pieces are in order of their first uptime or id, which `key` names.
  RunFinder(std::vector<Piece>& pieces, Key key) : pieces_(pieces), key_(key) {
    for (Piece& piece : pieces_) {
      if (piece.slot.number) ring_[{piece.slot.stem, *piece.slot.number}] = &piece;
    }
    for (Piece& piece : pieces_) {
      const auto numbered = ring_.lower_bound({piece.slot.stem, 0});
      piece.slot.is_current |=
          !piece.slot.number && numbered != ring_.end() && numbered->first.first == piece.slot.stem;
    }
  }

  // Whether the ring is in the order of the pieces.
  [[nodiscard]] bool names_agree() const {
    return std::ranges::is_sorted(
        pieces_, {}, [](const Piece& piece) { return std::pair(piece.slot.is_current, *piece.slot.number); });
  }

  std::vector<LogFile> in_order() {
    join_neighbours();
    join_nearest(false);
    // With one start, what is left may be that run beyond a missing file.
    if (std::ranges::count_if(pieces_, [](const Piece& piece) { return piece.extent.begins_run; }) == 1)
      join_nearest(true);
    std::vector<LogFile> files;
    for (const Piece* first : runs()) {
      for (const Piece* piece = first; piece != nullptr; piece = piece->next) files.push_back(piece->file);
    }
    return files;
  }

 private:
  static bool is_open(const Piece& piece) {
    return piece.next == nullptr && !piece.slot.is_current && !piece.extent.ends_run;
  }
  static bool lacks_head(const Piece& piece) { return !piece.is_continuation && !piece.extent.begins_run; }
  static void join(Piece& before, Piece& after) {
    before.next = &after;
    after.is_continuation = true;
  }

  // Threads stamp their lines before they wait to write them, and a concurrent cycle has an earlier id.
  [[nodiscard]] std::int64_t leeway() const { return key_ == &Extent::uptime ? 1'000'000'000 : 2; }

  [[nodiscard]] bool may_follow(const Piece& before, const Piece& after, bool across_gap) const {
    const Range& earlier = before.extent.*key_;
    if (&before >= &after || *(after.extent.*key_).first < *earlier.last - leeway()) return false;
    const Range& ids = after.extent.id;
    if (!before.extent.id.last || !ids.first) return true;
    return *ids.last >= *before.extent.id.last && (across_gap || *ids.first <= *before.extent.id.last + 2);
  }

  void join_neighbours() {
    for (auto slot = ring_.begin(); slot != ring_.end(); ++slot) {
      auto next = std::next(slot);
      if (next == ring_.end() || next->first.first != slot->first.first)
        next = ring_.lower_bound({slot->first.first, 0});
      if (is_open(*slot->second) && lacks_head(*next->second) &&
          may_follow(*slot->second, *next->second, false))
        join(*slot->second, *next->second);
    }
  }

  void join_nearest(bool across_gap) {
    constexpr int most_tried = 64;
    std::multimap<std::int64_t, Piece*, std::greater<>> open_ends;
    for (Piece& piece : pieces_) {
      const Range& range = piece.extent.*key_;
      // An end just before this head is likelier than one within the leeway after it.
      for (const std::int64_t latest : {*range.first, *range.first + leeway()}) {
        auto end = open_ends.lower_bound(latest);
        for (int tried = 0; lacks_head(piece) && end != open_ends.end() && tried < most_tried;
             ++end, ++tried) {
          if (!may_follow(*end->second, piece, across_gap)) continue;
          join(*end->second, piece);
          open_ends.erase(end);
          break;
        }
      }
      if (is_open(piece)) open_ends.emplace(*range.last, &piece);
    }
  }

  // The run that has the current file is the newest, and the ring goes on from it to the oldest. Without
  // that, the oldest is the one whose start was overwritten.
  [[nodiscard]] std::vector<const Piece*> runs() const {
    std::vector<std::pair<const Piece*, bool>> found;
    Count oldest_number;
    for (const Piece& first : pieces_) {
      if (first.is_continuation) continue;
      Count last_number;
      bool is_newest = false;
      for (const Piece* piece = &first; piece != nullptr; piece = piece->next) {
        if (piece->slot.number) last_number = piece->slot.number;
        is_newest = piece->slot.is_current;
      }
      found.emplace_back(&first, is_newest);
      if (is_newest && last_number) oldest_number = *last_number + 1;
      if (!oldest_number && !first.extent.begins_run) oldest_number = first.slot.number;
    }
    std::ranges::stable_sort(found, {}, [&](const std::pair<const Piece*, bool>& run) {
      const Slot& slot = run.first->slot;
      return std::tuple(run.second, *slot.number < *oldest_number, *slot.number, run.first->extent.begins_run,
                        std::string_view(run.first->file.name));
    });
    std::vector<const Piece*> firsts(found.size());
    std::ranges::transform(found, firsts.begin(), [](const auto& run) { return run.first; });
    return firsts;
  }

  std::vector<Piece>& pieces_;
  Key key_;
  std::map<std::pair<std::string_view, std::int64_t>, Piece*> ring_;
};

std::vector<LogFile> in_order(std::vector<Piece>& pieces) {
  for (const Key key : {&Extent::date, &Extent::uptime, &Extent::id}) {
    const auto first = [key](const Piece& piece) { return (piece.extent.*key).first; };
    if (!std::ranges::all_of(pieces, [&](const Piece& piece) { return static_cast<bool>(first(piece)); }))
      continue;
    std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) { return *first(piece); });
    const auto starts =
        std::ranges::count_if(pieces, [](const Piece& piece) { return piece.extent.begins_run; });
    // Each run begins a file, so a set with no start in it has no restart.
    if (key == &Extent::date || starts == 0) break;
    RunFinder finder(pieces, key);
    if (starts == 1 && pieces.front().extent.begins_run && finder.names_agree()) break;
    for (Piece& piece : pieces) piece.extent = extent_of(piece.file, Reach::whole);
    return finder.in_order();
  }
  std::vector<LogFile> files(pieces.size());
  std::ranges::transform(pieces, files.begin(), &Piece::file);
  return files;
}

}  // namespace

// A file with no stamp has nothing yet, as the newest of a rotated set may.
void sort_by_time(std::vector<LogFile>& files) {
  std::vector<Piece> pieces;
  std::vector<LogFile> blank;
  for (const LogFile& file : files) {
    const Extent extent = extent_of(file, Reach::head);
    extent.is_blank() ? blank.push_back(file) : pieces.push_back({file, Slot(file.name), extent});
  }
  files = in_order(pieces);
  files.insert(files.end(), blank.begin(), blank.end());
}

}  // namespace gcsmith
