"""A small real-time fighter as a Runback game: runback play --game 'exec:python3 boxing.py'"""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Iterator

import runback
from runback import Action, Field, Shape

RING = 8.0  # metres
BODY = 0.6
WALK = 0.04  # metres a frame
KNOCKBACK = 0.5
STUN = 14  # frames
ROUND = 30 * 60

PUNCHES = {
    "jab": Action("jab", "light", "high", reach=1.1, startup=5, length=16, damage=6),
    "hook": Action("hook", "heavy", "high", reach=1.5, startup=14, length=38, damage=16),
    "body_blow": Action("body_blow", "down light", "low", reach=1.2, startup=9, length=26, damage=10, low=True),
}
CONTROLS = runback.Controls(crouch="down", guard="block", guard_low="down block", range_ends=(1.1, 1.5, 2.5))


@dataclass
class Boxer:
    x: float
    health: int
    busy: int = 0  # frames until it can act
    punch: str = ""  # the one that it is winding up
    guard: str = ""  # "high" or "low"


def chosen_punch(held: set[str]) -> str:
    if "light" in held:
        return "body_blow" if "down" in held else "jab"
    return "hook" if "heavy" in held else ""


class Boxing(runback.Simulation):
    name = "boxing"
    defaults = {"health": "100"}
    buttons = ["left", "right", "down", "block", "light", "heavy"]
    actions = list(PUNCHES.values())
    contexts = runback.RANGES
    controls = CONTROLS
    fields = [Field("clock"), *runback.for_each_player(Field("x", "float"), Field("health"), Field("busy"))]

    def __init__(self, settings: dict[str, str]) -> None:
        super().__init__(settings)
        self.full_health = int(settings["health"])
        if self.full_health < 1:
            raise ValueError("health must be 1 or more")

    def reset(self) -> None:
        start = 1 + self.random.below(100) / 100
        self.boxers = [Boxer(RING / 2 + side * start, self.full_health) for side in (-1, 1)]
        self.clock = ROUND

    def step(self, held: list[set[str]]) -> None:
        if self.is_over():
            self.reset()
        self.clock -= 1
        for seat in 0, 1:
            self.control(seat, held[seat])
        self.keep_apart()

        # Both punches are settled before either stuns, so that neither seat has the advantage.
        hits = [seat for seat in (0, 1) if self.lands(seat)]
        for seat in hits:
            self.stun(1 - seat)
        if self.is_over():
            self.end_match()

    def control(self, seat: int, held: set[str]) -> None:
        me = self.boxers[seat]
        me.guard = ""
        if me.busy:
            me.busy -= 1
        elif punch := chosen_punch(held):
            me.punch, me.busy = punch, PUNCHES[punch].length
            self.report_action(seat, punch, CONTROLS.range_of(self.distance()))
        elif "block" in held:
            me.guard = "low" if "down" in held else "high"
        else:
            me.x += WALK * (("right" in held) - ("left" in held))

    def keep_apart(self) -> None:
        left, right = self.boxers
        overlap = max(0.0, BODY - self.distance())
        left.x = min(max(left.x - overlap / 2, BODY), RING - 2 * BODY)
        right.x = max(min(right.x + overlap / 2, RING - BODY), 2 * BODY)

    def lands(self, seat: int) -> bool:
        me, other = self.boxers[seat], self.boxers[1 - seat]
        punch = PUNCHES.get(me.punch)
        if not punch or punch.length - me.busy < punch.startup:
            return False
        me.punch = ""
        if self.distance() > punch.reach:
            self.report_result(seat, punch.name, "missed")
            return False
        if other.guard == punch.category:
            self.report_result(seat, punch.name, "blocked")
            return False
        other.health = max(0, other.health - punch.damage)
        self.report_result(seat, punch.name, "hit", punch.damage)
        return True

    def stun(self, seat: int) -> None:
        self.interrupt(seat)
        self.boxers[seat].busy = STUN
        self.boxers[seat].x += KNOCKBACK if seat else -KNOCKBACK

    def interrupt(self, seat: int) -> None:
        if self.boxers[seat].punch:
            self.report_result(seat, self.boxers[seat].punch, "interrupted")
        self.boxers[seat].punch = ""

    def end_match(self) -> None:
        for seat in 0, 1:
            self.interrupt(seat)
        lead = self.boxers[0].health - self.boxers[1].health
        winner = int(lead < 0) if lead else runback.NOBODY
        self.report_match_end(winner, "knockout" if self.clock else "time")

    def distance(self) -> float:
        return self.boxers[1].x - self.boxers[0].x

    def is_over(self) -> bool:
        return self.clock == 0 or any(boxer.health == 0 for boxer in self.boxers)

    def read(self) -> dict[str, float]:
        values: dict[str, float] = {"clock": self.clock}
        for player, boxer in zip(("p1", "p2"), self.boxers):
            values.update({f"{player}.x": boxer.x, f"{player}.health": boxer.health, f"{player}.busy": boxer.busy})
        return values

    def save(self) -> Any:
        return self.clock, [asdict(boxer) for boxer in self.boxers]

    def load(self, saved: Any) -> None:
        self.clock, boxers = saved
        self.boxers = [Boxer(**boxer) for boxer in boxers]

    def draw(self) -> runback.Drawing:
        scene = [Shape("box", 0, 0, 800, 400, 0x1B2030), Shape("box", 0, 350, 800, 50, 0x39415A),
                 Shape("text", 386, 16, 0, 26, 0xFFFFFF, str(self.clock // 60))]
        return runback.Drawing(800, 400, [*scene, *self.draw_boxer(0), *self.draw_boxer(1)])

    def draw_boxer(self, seat: int) -> Iterator[Shape]:
        me, colour, forward = self.boxers[seat], (0x4FA3FF, 0xFF7A59)[seat], (1, -1)[seat]
        punch = PUNCHES.get(me.punch)
        arm = (punch.reach - BODY) * (punch.length - me.busy + 1) / punch.startup if punch else 0
        is_low = punch.low if punch else me.guard == "low"
        x, glove = me.x * 100, (me.x + forward * (BODY / 2 + arm)) * 100
        yield Shape("box", 20 + 430 * seat, 20, 330 * me.health / self.full_health, 18, colour)
        yield Shape("box", x - 25, 215, 50, 135, colour)
        yield Shape("ellipse", x - 20, 170, 40, 40, colour)
        yield Shape("ellipse", glove - 14, 270 if is_low else 205, 28, 28, 0xFFD75E if me.guard else 0xFFFFFF)


if __name__ == "__main__":
    runback.run(Boxing)
