// The connection to the umpire. It keeps the latest of each part, and comes back by itself.

import { byId } from "./dom.js";

const SILENCE_MS = 10000;
const RETRY_MS = [200, 500, 1000, 2000];

export class Link {
  // `path` gives the socket's path afresh for each try. `onChange` is given all the parts, and the new ones.
  constructor(path, onChange) {
    this.path = path;
    this.onChange = onChange;
    this.parts = {};
    this.failures = 0;
    this.sent = 0;
    this.name = Math.random().toString(36).slice(2);
    // A phone that has slept cannot tell that its connection has died.
    document.addEventListener("visibilitychange", () => document.hidden || this.isOver || this.connect());
    this.connect();
  }

  connect() {
    this.drop();
    this.parts = {};
    this.socket = new WebSocket(`ws://${location.host}${this.path()}`);
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.retry("Looking for the umpire… Nothing is lost.");
    this.expect();
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
  }

  expect() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry("The umpire is not answering. Trying again…"), SILENCE_MS);
  }

  retry(why) {
    this.drop();
    this.cover(why);
    this.timer = setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
  }

  cover(words) {
    byId("veil").textContent = words;
    byId("veil").hidden = !words;
  }

  receive(news) {
    if (news.ended?.retry) {
      this.failures = RETRY_MS.length;
      this.retry(news.ended.why);
    } else if (news.ended) {
      this.isOver = true;
      this.drop();
      this.cover(news.ended.why);
      // Whoever has this phone now is not to see what it held.
      document.body.replaceChildren(byId("veil"));
    } else {
      this.expect();
      if (Object.keys(news).length) {
        this.failures = 0;
        this.cover("");
        this.onChange(Object.assign(this.parts, news), news);
      }
    }
  }

  // An answer is never kept for later, since by then the question may be another.
  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify({ id: `${this.name}-${++this.sent}`, ...message }));
    }
  }
}
