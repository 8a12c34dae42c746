// Puts the live panel in a Streamlit page. Runs again whenever its data or the theme changes.
const ASSETS = new URL("regviz/assets/$version/", location.href).href;

function attach(tag, properties) {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );
}

export default function ({ data, parentElement, setTriggerValue }) {
  window.regvizLoaded ??= Promise.all([
    import(`${ASSETS}panel.js`),
    import(`${ASSETS}frames.js`),
    attach("script", { src: `${ASSETS}plotly.min.js` }),
    attach("link", { rel: "stylesheet", href: `${ASSETS}panel.css` }),
  ]);
  const host = (parentElement.regviz ??= {});
  Object.assign(host, { data, setTriggerValue, closed: false });
  window.regvizLoaded.then(([{ Panel }, { Server }]) => {
    if (host.closed || host.data !== data) return;
    const opening = JSON.parse(new TextDecoder().decode(data));
    if (!host.panel) {
      host.panel = new Panel(parentElement, {
        exclude: (row) => host.setTriggerValue("exclude", row),
        leave: () => host.setTriggerValue("leave", true),
        kept(link) {
          history.replaceState(history.state, "", `?${link}`);
          // Whatever is open below the panel may show numbers that depend on the sliders.
          if (document.querySelector(".st-key-details details[open]")) host.setTriggerValue("moved", link);
        },
      });
      host.panel.observer.observe(parentElement.closest(".block-container"));
    }
    if (opening.token === host.token) return requestAnimationFrame(() => host.panel?.redraw());
    host.token = opening.token;
    host.panel.open(opening, new Server(new URL(`regviz/panel/${opening.token}`, location.href).href));
  });
  return () => {
    host.panel?.close();
    Object.assign(host, { closed: true, panel: null, token: null });
  };
}
