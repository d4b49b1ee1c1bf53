// Sounds and confetti.

import { settings } from "./settings.js";

const COLOURS = ["#0f9fab", "#f58a1f", "#ffd64d", "#7d45d6", "#e8506a"];
const CONFETTI_SECONDS = 4;

let audio;

function tone(type, pitch, delay, length, volume) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { type, frequency: pitch });
  const fader = new GainNode(audio);
  fader.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(fader).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

export function buzz() {
  tone("sawtooth", 110, 0, 0.22, 0.12);
  if (settings.sound) navigator.vibrate?.(40);
}

export function chime() {
  [523, 659, 784, 1047].forEach((pitch, index) => tone("triangle", pitch, index * 0.11, 0.6, 0.12));
}

export function confetti(canvas) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [width, height] = [(canvas.width = innerWidth), (canvas.height = innerHeight)];
  const context = canvas.getContext("2d");
  const between = (low, high) => low + Math.random() * (high - low);
  const pieces = Array.from({ length: 150 }, (_, index) => ({
    x: between(0, width),
    y: between(-0.6, 0) * height,
    fall: between(0.42, 0.7) * height,
    spin: between(3, 9),
    colour: COLOURS[index % COLOURS.length],
  }));
  const start = performance.now();
  requestAnimationFrame(function draw(now) {
    const time = (now - start) / 1000;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    if (time > CONFETTI_SECONDS) return;
    for (const { x, y, fall, spin, colour } of pieces) {
      context.setTransform(1, 0, 0, Math.cos(spin * time), x + 25 * Math.sin((spin * time) / 3), y + fall * time);
      context.rotate((spin * time) / 2);
      context.fillStyle = colour;
      context.fillRect(-6, -4, 12, 8);
    }
    requestAnimationFrame(draw);
  });
}
