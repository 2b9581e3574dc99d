// Hazards that move dates and leave uptime alone.

#include "emitters/hazards/hazard.h"
#include "emitters/json/event_fields.h"
#include "emitters/records/dates.h"

namespace gcsmith {
namespace {

using namespace std::chrono_literals;
using ChangeDate = std::function<void(ZonedDate& date)>;

struct MomentFinder {
  template <class T>
  void operator()(std::string_view /*key*/, T& member) {
    if constexpr (std::is_same_v<T, Moment>) {
      if (!member.epoch_ms) return;
      ZonedDate date = member.date();
      change(date);
      member.epoch_ms = date.instant.time_since_epoch().count();
      member.zone = date.offset;
    } else if constexpr (std::is_same_v<T, std::vector<Collection>> ||
                         std::is_same_v<T, std::vector<Phase>>) {
      for (auto& item : member) describe(*this, item);
    }
  }

  const ChangeDate& change;
};

void change_date_stamps(std::string& text, const ChangeDate& change) {
  constexpr std::size_t before_t = 10;
  for (std::size_t t = text.find('T', before_t); t != std::string::npos; t = text.find('T', t + 1)) {
    std::array<char, 64> stamp{};
    text.copy(stamp.data(), date_stamp_length, t - before_t);
    const char* start = stamp.data();
    ZonedDate date;
    if (!take_date(start, date)) continue;
    change(date);
    put_date(stamp.data(), date);
    text.replace(t - before_t, date_stamp_length, stamp.data(), date_stamp_length);
  }
}

void change_dates(Passage& passage, const ChangeDate& change) {
  for (Line& line : passage.lines) change_date_stamps(line.text, change);
  MomentFinder finder{change};
  for (PlacedEvent& each : passage.events)
    std::visit([&](auto& event) { describe(finder, event); }, each.event);
}

// Summer time ends at the first whole hour of the run.
class ZoneOffset final : public Rewriting {
 public:
  using Rewriting::Rewriting;

 private:
  bool rewrite(Passage& passage) override {
    if (!passage.at.epoch_ms) return false;
    if (!ends_)
      ends_ = std::chrono::floor<std::chrono::hours>(passage.at.date().instant + passage.at.zone) + 1h -
              passage.at.zone;
    const bool is_past = passage.at.date().instant >= *ends_;
    change_dates(passage, [ends = *ends_](ZonedDate& date) {
      if (date.instant >= ends) date.offset -= 1h;
    });
    return is_past && !passage.lines.empty();
  }

  std::optional<Date> ends_;
};

class ClockStep final : public EarlyHazard {
 public:
  using EarlyHazard::EarlyHazard;

 private:
  void strike_at(std::vector<Passage>& passages, std::size_t place) override {
    step_ = 5s + std::chrono::milliseconds{below(50'000)};
    if (below(2) != 0) step_ = -step_;
    for (; place < passages.size(); ++place) rewrite_later(passages[place]);
  }
  void rewrite_later(Passage& passage) override {
    change_dates(passage, [this](ZonedDate& date) { date.instant += step_; });
  }

  std::chrono::milliseconds step_{};
};

}  // namespace

std::unique_ptr<Hazard> hazard::zone_offset(HazardSetup setup) { return make<ZoneOffset>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::clock_step(HazardSetup setup) { return make<ClockStep>(std::move(setup)); }

}  // namespace gcsmith
