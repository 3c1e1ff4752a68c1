
const WORKER = new URL("worker.js", document.currentScript.src);
const PATIENCE = 30_000;  // milliseconds that Python may take over one action
const TIME_TO_PAINT = 40;  // milliseconds: two frames and a little
const CANT_LOAD = "Python could not be loaded, so nothing here can be solved. Check your connection. ";
const GAVE_UP = "That was too much for this page, or went wrong, and was left undone.";

// The page's one worker, which answers one request at a time.
const python = {
  worker: window.earlyWorker,  // from solve.html
  turn: Promise.resolve(),

  ask(request) {
    const answer = this.turn.then(async () => {
      if (!this.isLoaded) await this.exchange(CANT_LOAD, () => { this.worker ??= new Worker(WORKER, { type: "module" }); });
      this.isLoaded = true;
      return JSON.parse(await this.exchange(GAVE_UP, () => this.worker.postMessage(JSON.stringify(request)), PATIENCE));
    });
    this.turn = answer.catch(() => {});
    return answer;
  },

  // Does `send`, and waits for the worker's next message. A worker that fails is ended.
  exchange(excuse, send, patience) {
    let timer;
    return new Promise((resolve, reject) => {
      send();
      this.worker.onmessage = ({ data }) => data.error ? reject(data.error) : resolve(data.reply);
      this.worker.onerror = reject;
      if (patience) timer = setTimeout(reject, patience, "out of time");
    }).finally(() => clearTimeout(timer)).catch((cause) => {
      console.error(cause);
      this.worker?.terminate();
      this.worker = this.isLoaded = null;
      throw excuse;
    });
  },
};

// Makes the children of `old` like those of `fresh` in place, so that focus and drags go on unbroken.
// What the reader has typed or ticked since is kept until Python has caught up with it.
function patch(old, fresh, caughtUp) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) return old.append(node);
    if (there.nodeName !== node.nodeName || there.name !== node.name) return there.replaceWith(node);
    if (node.nodeName === "#text") return there.data === node.data || (there.data = node.data);
    if (node.matches("svg *, button") && there.isEqualNode(node)) return;  // by far the usual case
    const { value, checked } = node;
    for (const { name } of [...there.attributes]) if (!node.hasAttribute(name)) there.removeAttribute(name);
    for (const { name, value } of node.attributes) if (there.getAttribute(name) !== value) there.setAttribute(name, value);
    patch(there, node, caughtUp);
    if (caughtUp && there.matches("input, select, textarea")) {
      if (there.value !== value) there.value = value;
      there.checked = checked;
    }
  });
}

function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith("svg") ? "image/svg+xml" : "text/x-tex" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

let addressTimer;
function setAddress(address, replaces) {
  clearTimeout(addressTimer);
  if (location.hash === `#${address}`) return;
  // Safari refuses more than 100 changes in 30 seconds, which a held key soon makes.
  try { history[replaces ? "replaceState" : "pushState"](null, "", `#${address}`); }
  catch { addressTimer = setTimeout(setAddress, 2000, address, replaces); }
}

// One section: the solve page, an explorer or a hunt. It sends on each action, and shows each reply.
class Live {
  constructor(section) {
    const isPage = section.id === "solver";
    Object.assign(this, { section, state: JSON.parse(section.dataset.state), queue: [] });
    this.stepper = new Stepper(section, (step) => this.send("step", step, true), isPage ? document : section);
    this.readSteps();
    this.stepper.update();
    workSpots(section);
    section.addEventListener("click", ({ target, detail }) => {
      // The second half of a double click could land on whatever the first has put there.
      if (!target.matches("button[name]") || (detail > 1 && !target.matches(".repeats, .node"))) return;
      if (target.name === "copy") this.copyLink();
      else if (target.ariaDisabled !== "true") this.send(target.name, target.value);
    });
    section.addEventListener("input", ({ target }) => {
      const isBox = target.type === "checkbox";
      if (target.name) this.send(target.name, isBox ? target.checked : target.value, !isBox);
    });
    section.addEventListener("keydown", (event) => {
      if (event.target.name === "slide") return this.nudge(event);
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.dataset.enter) return;
      event.preventDefault();
      // The box is about to be the next leaf's, and quick typing must not add to the last value.
      if (event.target.dataset.enter === "next") event.target.select();
      this.send(event.target.dataset.enter, "");
    });
    if (isPage) {
      addEventListener("hashchange", () => this.send("open", location.hash));
      const box = section.querySelector("textarea"), typedAlready = box.value !== box.defaultValue;
      // The example that was painted is not the link's tree, so it is hidden until that comes.
      section.classList.toggle("opening", location.hash.length > 1);
      if (location.hash.length > 1 && !typedAlready) box.value = new URLSearchParams(location.hash.slice(1)).get("tree");
      this.send("open", location.hash);
      if (typedAlready) this.send("type", box.value);
    }
  }

  say(message, isTrouble = false) {
    Object.assign(this.section.lastChild, { textContent: message, className: isTrouble ? "feedback" : "loading" });
  }

  // An arrow key moves a leaf's slider with the picture, which would otherwise wait out a frame for the slider alone.
  // If Python is behind, the slider catches up with the keys, and then the browser moves it as usual.
  nudge(event) {
    const slider = event.target, waiting = this.queue.findLast(([action]) => action === "slide");
    if (waiting) slider.value = waiting[1];
    const value = +slider.value + { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (this.queue.length || event.altKey || event.metaKey || !(slider.min <= value && value <= slider.max)) return;
    event.preventDefault();
    this.send("slide", String(value));
  }

  async copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      this.say("The link is copied.");
      setTimeout(() => this.say(""), 2000);
    } catch { this.say("This browser won't copy it. Copy the page's address, which is the link.", true); }
  }

  // Of a run of values from one slider or box, only the latest need wait its turn.
  send(action, value, supersedes = false) {
    if (action !== "step" && this.stepper.timer) this.stepper.stop();
    if (supersedes && this.queue.length > 1 && this.queue.at(-1)[0] === action) this.queue.pop();
    this.queue.push([action, value]);
    if (!("busy" in this.section.dataset)) this.work();
    this.wake?.();
  }

  async work() {
    this.section.dataset.busy = "";
    this.say(python.isLoaded ? "" : "Loading Python…");
    while (this.queue.length) {
      try {
        const reply = await python.ask([this.state, ...this.queue[0]]);
        this.queue.shift();
        this.show(reply);
        if (!reply.address) continue;
        // A new address keeps the browser busy, so the picture goes first. Another action ends the wait.
        if (!this.queue.length) await new Promise((wake) => setTimeout(this.wake = wake, TIME_TO_PAINT));
        if (this.queue[0]?.[0] !== "open") setAddress(reply.address, reply.replaces);  // unless the reader has left it
      } catch (excuse) {
        this.say(excuse, true);
        if (excuse === CANT_LOAD) {  // The actions wait in the queue for the next try.
          this.section.lastChild.append(Object.assign(document.createElement("button"), { textContent: "Try again", onclick: () => this.work() }));
          break;
        }
        if (this.queue.shift()[0] !== "open") continue;
        this.section.classList.add("opening");
        this.say("This link can't be opened: it is too much for this page. Type a tree in the box.", true);
      }
    }
    delete this.section.dataset.busy;
  }

  show({ state, html, file, focus }) {
    if (file) return saveFile(...file);
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const caughtUp = !this.queue.length, had = document.activeElement, hadFocus = this.section.contains(had);
    this.state = state;
    patch(this.section.firstChild, fresh, caughtUp);
    this.section.classList.remove("opening");
    this.say("");
    if (caughtUp) this.readSteps();
    this.stepper.update();
    const box = focus && caughtUp && this.section.querySelector(focus);
    if (box) { box.focus(); box.select(); }
    else if (hadFocus && !had.isConnected) this.section.querySelector(".tree[tabindex], .spots [tabindex='0']")?.focus();
    keepOneTabStop();
  }

  readSteps() {
    const slider = this.section.querySelector(".steps input");
    if (slider) Object.assign(this.stepper, { now: +slider.defaultValue, last: +slider.max });
  }
}

for (const section of document.querySelectorAll("section.mv")) new Live(section);
