"""Draws players for the ghost study that nothing can have been tuned on: rivals, personas and AIs that react late."""

import random
from pathlib import Path

PUNCHES = ["punch", "down+punch", "heavy+punch", "down+heavy+punch"]
KICKS = ["kick", "down+kick", "heavy+kick", "down+heavy+kick"]
LIGHT = PUNCHES[:2] + KICKS[:2]

# A weight for each situation, about which a rival's own is drawn.
PLANS = {"attack": [40, 25, 20, 80, 15], "poke": [5, 25, 35, 10, 5], "bait": [10, 30, 45, 5, 25],
         "guard": [35, 15, 1, 5, 50], "retreat": [8, 3, 0, 5, 10], "circle": [4, 4, 4, 1, 4], "jump": [0, 2, 4, 0, 0]}


def near(draw, usual):
    return min(round(usual * 3 ** draw.uniform(-1, 1)), 100)


def rival(draw, learns):
    lines = [f"delay {draw.randint(12, 18)}", f"spread {draw.randint(2, 5)}", f"fumble {draw.randint(2, 10)}",
             f"punish {draw.randint(50, 95)}", f"guard_low {draw.randint(30, 70)}", f"repeat {draw.randint(0, 35)}",
             f"learn {draw.randint(8, 25) if learns else 0}", f"forget {draw.randint(5, 30)}"]
    lines += [f"plan {name} " + " ".join(str(near(draw, weight)) for weight in usual) for name, usual in PLANS.items()]
    for move in PUNCHES + KICKS:
        usual = [25, 10, 5] if move in PUNCHES else [10, 25, 25]
        liking = draw.uniform(0.5, 1.5) / (1 if move in LIGHT else 5)
        lines.append(f"move {move} " + " ".join(str(near(draw, weight * liking)) for weight in usual))
    lines += [f"answer {name} {near(draw, usual)}"
              for name, usual in [("guard", 70), ("retreat", 10), ("sidestep", 4), ("strike", 4)]]
    lines.append("string " + " ".join(draw.choices(LIGHT, k=3)))
    return "\n".join(lines) + "\n"


def persona(draw, name):
    return f"""persona {name}
delay {draw.randint(11, 15)}
fumble {draw.randint(1, 8)}
pattern {" ".join(draw.choices(LIGHT * 3 + PUNCHES + KICKS, k=draw.randint(3, 8)))}

behaviour defend
  if opening then punish {draw.choice(["heavy+punch kick punch", "kick punch", "down+kick punch"])}
  if threat and nerve < {draw.randint(50, 95)} then guard {draw.choice(["habit", "guess"])}
  if since_hit < {draw.randint(25, 40)} and nerve < {draw.randint(40, 80)} then guard habit

behaviour routine
  if attacks >= {draw.randint(1, 3)} then done
  else strike

behaviour vary
  if attacks then done
  else attack {" ".join(draw.choices(LIGHT + KICKS, k=3))}

behaviour pause
  if time > {draw.randint(10, 25)} then done
  else hold {draw.choice(["back", "block", "left", "block down+block"])}

reflex defend
opportunity opponent routine weight {draw.randint(15, 40)}
opportunity opponent vary weight {draw.randint(5, 25)}
opportunity opponent pause within {draw.randint(1100, 1600)} weight {draw.randint(2, 10)}
"""


def draw_players(seed, folder):
    """Writes their files into the folder, and returns {name: agent}. `{late}` starts the path of a late plugin."""
    draw, players = random.Random(seed), {}
    for number in range(1, 5):
        path = Path(folder, f"persona{number}.persona")
        path.write_text(persona(draw, path.stem))
        players[path.stem] = f"persona:{path}"
    for number in range(1, 5):
        path = Path(folder, f"rival{number}.rival")
        path.write_text(rival(draw, learns=number > 1))
        players[path.stem] = f"rival:{path}"
    for name, options in [("adaptive", f"order={draw.randint(2, 5)}"), ("yomi", "budget=0")]:
        lateness = f"delay={draw.randint(8, 12)},spread={draw.randint(1, 4)}"
        players[f"late_{name}"] = f"plugin:{{late}}{name}.so,{options},{lateness}"
    return players
