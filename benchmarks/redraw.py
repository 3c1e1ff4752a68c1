"""Time one explorer frame, from set_leaf to new PNG bytes, against nx.draw plus savefig.

The two take turns, on the same tree, edits and pixel size. nx.draw is given its positions and its
figure ready made, and does no search.
"""

import random
import statistics
import time
from io import BytesIO

import networkx as nx
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import minimax_viz as mv

FRAMES = 60


def peer_for(tree, size):
    leaves = [node for node in sorted(tree) if "value" in tree.nodes[node]]
    places = {
        node: (
            statistics.mean(i for i, leaf in enumerate(leaves) if leaf[: len(node)] == node),
            -len(node),
        )
        for node in tree
    }
    labels = {node: tree.nodes[node].get("value", 50) for node in tree}
    figure = Figure(figsize=(size[0] / 100, size[1] / 100), dpi=100)
    FigureCanvasAgg(figure)
    ax = figure.add_axes((0, 0, 1, 1))

    def frame(index, value):
        labels[leaves[index]] = value
        ax.clear()
        # Arrows, the default for a DiGraph, would make the peer slower still.
        nx.draw(tree, places, ax=ax, labels=labels, arrows=False)
        figure.savefig(BytesIO(), format="png")

    return frame


def milliseconds(function, *args):
    start = time.perf_counter()
    function(*args)
    return 1000 * (time.perf_counter() - start)


def main():
    rng = random.Random(0)
    print("leaves  algorithm  pixels     set_leaf  nx.draw   ratio")
    for branching, count in ((2, 8), (3, 27), (3, 81)):
        for algorithm in ("minimax", "alphabeta"):
            tree = mv.build_tree([rng.randrange(100) for _ in range(count)], branching=branching)
            explorer = mv.explore(tree, algorithm=algorithm)
            size = Image.open(BytesIO(explorer.picture.value)).size
            peer = peer_for(tree, size)
            edits = [(rng.randrange(count), rng.randrange(100)) for _ in range(FRAMES)]
            times = [(milliseconds(explorer.set_leaf, *e), milliseconds(peer, *e)) for e in edits]
            ours, theirs = map(statistics.median, zip(*times, strict=True))
            pixels = f"{size[0]}x{size[1]}"
            print(
                f"{count:6}  {algorithm:9}  {pixels:9} {ours:6.1f} ms {theirs:6.1f} ms"
                f" {theirs / ours:5.1f}x"
            )


if __name__ == "__main__":
    main()
