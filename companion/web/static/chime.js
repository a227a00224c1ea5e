// The nudge when it is a player's turn: a buzz, or on a phone that cannot buzz, a soft note.

const NOTE_S = 0.25;
let audio;

// A browser allows either only after a tap.
addEventListener("click", () => (audio = new AudioContext()), { once: true });

export function chime() {
  if (!audio || navigator.vibrate?.(120)) return;
  const note = audio.createOscillator();
  const level = audio.createGain();
  note.frequency.value = 660;
  level.gain.setValueAtTime(0.15, audio.currentTime);
  level.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + NOTE_S);
  note.connect(level).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + NOTE_S);
}
