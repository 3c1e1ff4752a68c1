"""Time one explorer frame, from set_leaf to the new SVG, against nx.draw plus savefig.

They take turns, on the same tree, random edits and pixel size. set_leaf also searches, and updates
the controls and the sentences. nx.draw is given its positions and its figure ready made, and does
no search. It is timed as it comes, with arrows, and also without them, which is its fastest.

SVG still has to be sent and drawn: key_press.py times that. Prints a table for docs/benchmarks.md.
"""

import random
import re
import statistics
import time
from io import BytesIO

import ipywidgets as widgets
import networkx as nx
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import minimax_viz as mv

FRAMES = 60
TARGETS = {8: 20, 27: 25, 81: 40}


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
        figure.savefig(file := BytesIO(), format="png")
        return file.getvalue()

    return frame


def milliseconds(function, *args):
    start = time.perf_counter()
    function(*args)
    return 1000 * (time.perf_counter() - start)


def frame_of(widget):
    """The SVG that the browser would be sent."""
    if isinstance(widget, widgets.HTML):
        return widget.value if widget.value.startswith("<svg") else ""
    return "".join(map(frame_of, getattr(widget, "children", ())))


def size_of(explorer):
    return [int(n) for n in re.search(r'width="(\d+)" height="(\d+)"', frame_of(explorer)).groups()]


def measure(branching, count, algorithm, rng):
    values = [rng.randrange(100) for _ in range(count)]
    tree = mv.build_tree(values, branching=branching)
    explorer = mv.explore(tree, algorithm=algorithm)
    size = size_of(explorer)
    rivals = [explorer.set_leaf, peer_for(tree, size, True), peer_for(tree, size, False)]
    times = []
    for _ in range(FRAMES):
        leaf, before = rng.randrange(count), frame_of(explorer)
        values[leaf] = (values[leaf] + rng.randrange(1, 100)) % 100
        times.append([milliseconds(rival, leaf, values[leaf]) for rival in rivals])
        assert frame_of(explorer) != before
    return size, *map(statistics.median, zip(*times, strict=True))


def main():
    rng = random.Random(0)
    print("| Leaves | Search | Pixels | `set_leaf` | `nx.draw` | Target | With `arrows=False` |")
    print("|---|---|---|---|---|---|---|")
    for branching, count in ((2, 8), (3, 27), (3, 81)):
        for algorithm in ("minimax", "alphabeta"):
            (wide, high), ours, *peers = measure(branching, count, algorithm, rng)
            usual, fastest = (f"{peer:.0f} ms ({peer / ours:.1f}x)" for peer in peers)
            cells = count, algorithm, f"{wide}x{high}", f"{ours:.1f} ms", usual
            print("|", " | ".join(map(str, [*cells, f"{TARGETS[count]}x", fastest])), "|")


if __name__ == "__main__":
    main()
