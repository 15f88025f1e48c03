"use strict";
for (const game of document.querySelectorAll(".game")) {
  const frames = JSON.parse(game.dataset.frames);
  const side = Number(game.dataset.side);
  const pieces = game.querySelectorAll(".piece");
  const slider = game.querySelector("input");
  const playButton = game.querySelector("[data-go=play]");
  const last = frames.length - 1;
  let timer = null;

  const show = (wanted) => {
    const index = Math.max(0, Math.min(last, wanted));
    const { text, position, places, moved } = frames[index];
    slider.value = index;
    game.querySelector(".throw").textContent = index ? `Throw ${index} of ${last}. ${text}` : text;
    game.querySelector(".position").textContent = position;
    places.forEach(([x, y], piece) => {
      // Pieces on one square shrink, and stand in a ring.
      const together = [...places.keys()].filter((other) => String(places[other]) === String([x, y]));
      const angle = 2 * Math.PI * (together.indexOf(piece) / together.length + 0.625);
      const [reach, scale] = together.length > 1 ? [0.26 * side, 0.64] : [0, 1];
      pieces[piece].style.transform =
        `translate(${x + reach * Math.cos(angle)}px, ${y + reach * Math.sin(angle)}px) scale(${scale})`;
      pieces[piece].classList.toggle("moved", piece === moved);
    });
    if (index === last) pause();
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  };
  const actions = {
    back: (at) => show(at - 1),
    next: (at) => show(at + 1),
    capture: (at) => {
      const found = frames.findIndex((frame, index) => index > at && frame.text.includes("captures"));
      show(found < 0 ? last : found);
    },
    play: (at) => {
      if (timer) return pause();
      if (at === last) show(0);
      timer = setInterval(() => actions.next(slider.valueAsNumber), 400);
      playButton.textContent = "Pause";
    },
  };
  for (const button of game.querySelectorAll("button")) {
    button.addEventListener("click", () => actions[button.dataset.go](slider.valueAsNumber));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  document.addEventListener("keydown", ({ key, target }) => {
    const action = { ArrowLeft: actions.back, ArrowRight: actions.next }[key];
    if (action && target !== slider) action(slider.valueAsNumber);
  });
  show(0);
}
