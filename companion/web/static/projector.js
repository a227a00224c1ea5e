// Projector mode. The umpire makes the picture, already bent to suit the table, and this fills the screen with it.

import { byId } from "./dom.js";
import { Link } from "./link.js";

const MOST_PX = 1920;
const RESIZED_MS = 400;

function size() {
  const scale = Math.min(devicePixelRatio, MOST_PX / Math.max(innerWidth, innerHeight));
  return `width=${Math.round(innerWidth * scale)}&height=${Math.round(innerHeight * scale)}`;
}

function update({ light, trouble }) {
  byId("light").hidden = !light;
  if (light && byId("light").getAttribute("src") !== light) byId("light").src = light;
  // Words would light the table too, so they show only when nothing can be drawn.
  byId("advice").textContent = trouble ? `${trouble} Click to try again.` : "";
}

export function project() {
  document.body.classList.add("projecting");
  byId("beam").hidden = false;
  const link = new Link(() => `/projector/socket?${size()}`, update);
  let resizing;
  // A new connection lines up afresh, as it must after any change to where the picture falls.
  const lineUp = () => {
    clearTimeout(resizing);
    resizing = setTimeout(() => link.isOver || link.connect(), RESIZED_MS);
  };
  addEventListener("resize", lineUp);
  addEventListener("click", () => {
    document.documentElement.requestFullscreen?.();
    lineUp();
  });
}
