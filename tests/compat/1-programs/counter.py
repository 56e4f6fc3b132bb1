"""A duellist that counts its opponent's attacks at each range, and guards against the likeliest."""

from __future__ import annotations

from typing import Any

import runback


class Counter(runback.Agent):
    name = "counter"
    release = "1"

    def __init__(self, game: runback.Game, side: int, random: runback.Random) -> None:
        super().__init__(game, side, random)
        self.counts = [[1] * len(game.actions) for _ in game.contexts]
        self.guards: dict[str, list[int]] = {}  # by seat, for a brawl: the buttons to hold, and until which frame

    def observe(self, view: runback.View) -> None:
        self.view = view

    def act(self, seat: int) -> int:
        guard, until = self.guards.get(str(seat), [0, 0])
        if self.view.frame < until:
            return guard
        distance = self.view.observation["distance"]
        in_reach = [attack for attack in self.game.facts["attacks"][self.side]
                    if attack["buttons"] and attack["reach"] >= distance]
        if in_reach and self.random.percent(20):
            return int(in_reach[self.random.below(len(in_reach))]["buttons"])
        return self.game.input("forward")

    def predict(self, query: runback.Query) -> list[int]:
        return self.counts[query.context]

    def notice(self, notice: runback.Notice) -> None:
        if notice.kind == "reveal":
            self.counts[notice.context][notice.action] += 2
        elif notice.kind == "threat" and self.game.facts:
            counts = self.counts[notice.context]
            attack = self.game.facts["attacks"][1 - self.side][counts.index(max(counts))]
            guard = self.game.input("block", "down") if attack["height"] else self.game.input("block")
            self.guards[str(notice.seat)] = [guard, notice.frame + attack["startup"] + attack["active"]]

    def save(self, snapshot: bool) -> Any:
        return [self.counts, self.guards] if snapshot else self.counts

    def load(self, snapshot: bool, saved: Any) -> None:
        if snapshot:
            self.counts, self.guards = saved
        else:
            self.counts = saved


if __name__ == "__main__":
    runback.run(Counter)
