// Notes when each input arrives, and when each change to a chart or sheet of the first screen
// has been painted.
const WATCHED = ".js-plotly-plot, .rv-overlay, .rv-field, .rv-sheet";
const IGNORED = ".rv-below, .hoverlayer, .draglayer, .modebar-container";
const probe = (window.probe = { input: 0, paints: [] });

for (const type of ["pointerdown", "pointerup", "input", "keydown"]) {
  addEventListener(type, (event) => (probe.input = event.timeStamp), true);
}

let waiting = false;
new MutationObserver((changes) => {
  const drawn = ({ target }) => target.closest?.(WATCHED) && !target.closest(IGNORED);
  // A new scene may leave every chart as it was.
  const opened = ({ target }) => target.dataset?.state === "resting" && !probe.paints.length;
  if (waiting || !changes.some((change) => drawn(change) || opened(change))) return;
  waiting = true;
  // A message posted from an animation frame arrives once that frame has been rendered.
  requestAnimationFrame(() => {
    waiting = false;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => probe.paints.push(performance.now());
    port2.postMessage(null);
  });
}).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform", "width", "data-state"] });
