"use strict";

// Scrolls a tree to its data-box. Of several boxes, the last wins if they don't all fit.
function scrollToBox(pane) {
  if (!pane?.dataset.box || pane.dataset.box === pane.shownBox) return;
  pane.shownBox = pane.dataset.box;
  const picture = pane.querySelector("svg"), zoom = picture.clientWidth / picture.viewBox.baseVal.width, edge = 8;
  const follow = (at, room, from, to) => at <= from - edge && to + edge <= at + room ? at : (from + to - room) / 2;
  for (const box of pane.dataset.box.split(",")) {
    const [left, top, right, bottom] = box.split(" ").map((end) => end * zoom);
    pane.scrollLeft = follow(pane.scrollLeft, pane.clientWidth, left, right);
    pane.scrollTop = follow(pane.scrollTop, pane.clientHeight, top, bottom);
  }
}

// The buttons, slider and keys that move through a search. `draw(step)` puts that step on the screen.
class Stepper {
  static PAUSE = 1500;  // milliseconds that a step stays while playing

  constructor(section, draw, keyboard = document) {
    Object.assign(this, { section, draw, now: 0, last: 0, timer: null });
    section.addEventListener("click", ({ target, detail }) => {
      const to = { start: 0, back: this.now - 1, forward: this.now + 1 }[target.className];
      if (to !== undefined) this.stopAt(to);
      else if (target.className === "play" && detail < 2) this.timer ? this.stop() : this.play();
    });
    section.addEventListener("input", ({ target }) => target.matches(".steps input") && this.stopAt(+target.value));
    keyboard.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: this.now - 1, ArrowRight: this.now + 1, Home: 0, End: this.last }[event.key];
      const isTaken = event.defaultPrevented || event.altKey || event.metaKey
        || event.target.matches("input:not([type=checkbox]), textarea, select");
      if (to === undefined || isTaken || !this.find(".steps")?.offsetParent) return;
      event.preventDefault();
      this.stopAt(to);
    });
  }

  find(selector) { return this.section.querySelector(selector); }

  go(step) {
    if (!this.section.isConnected) return this.stop();
    this.now = Math.max(0, Math.min(this.last, step));
    this.draw(this.now);
    if (this.now === this.last) this.stop();
    else this.update();
  }

  play() {
    this.timer = setInterval(() => this.section.matches("[data-busy]") || this.go(this.now + 1), Stepper.PAUSE);
    this.go(this.now < this.last ? this.now + 1 : 0);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.update();
  }

  stopAt(step) {
    this.stop();
    this.go(step);
  }

  update() {
    if (this.find(".steps")) this.updateButtons();
    const pane = this.find(".tree");  // Measured after every change, the page is laid out only once.
    pane?.parentNode.toggleAttribute("data-scrolls", pane.scrollWidth > pane.clientWidth + 8);
    scrollToBox(pane);
  }

  updateButtons() {
    this.find(".steps input").value = this.now;
    this.find(".count").textContent = `${this.now} of ${this.last}`;
    this.find(".play").textContent = this.timer ? "Pause" : "Play";
    // A button that was truly disabled would drop the keyboard's focus.
    for (const [button, end] of [[".start", 0], [".back", 0], [".forward", this.last]]) {
      this.find(button).setAttribute("aria-disabled", this.now === end);
    }
  }
}
