"""Time one explorer frame, from set_leaf to new PNG bytes, against nx.draw plus savefig.

They take turns, on the same tree, edits and pixel size. nx.draw is given its positions and its
figure ready made, and does no search. It is timed as it comes, with arrows, and also without them,
which is its fastest.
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


def peer_for(tree, size, arrows):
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
        nx.draw(tree, places, ax=ax, labels=labels, arrows=arrows)
        figure.savefig(BytesIO(), format="png")

    return frame


def milliseconds(function, *args):
    start = time.perf_counter()
    function(*args)
    return 1000 * (time.perf_counter() - start)


def main():
    rng = random.Random(0)
    print("leaves  algorithm  pixels     set_leaf  nx.draw            without arrows")
    for branching, count in ((2, 8), (3, 27), (3, 81)):
        for algorithm in ("minimax", "alphabeta"):
            tree = mv.build_tree([rng.randrange(100) for _ in range(count)], branching=branching)
            explorer = mv.explore(tree, algorithm=algorithm)
            size = Image.open(BytesIO(explorer.picture.value)).size
            rivals = [explorer.set_leaf, peer_for(tree, size, True), peer_for(tree, size, False)]
            edits = [(rng.randrange(count), rng.randrange(100)) for _ in range(FRAMES)]
            times = [[milliseconds(rival, *edit) for rival in rivals] for edit in edits]
            ours, *peers = map(statistics.median, zip(*times, strict=True))
            pixels = f"{size[0]}x{size[1]}"
            ratios = "  ".join(f"{peer:6.1f} ms {peer / ours:5.1f}x" for peer in peers)
            print(f"{count:6}  {algorithm:9}  {pixels:9} {ours:6.1f} ms {ratios}")


if __name__ == "__main__":
    main()
