// Keeps the address bar at the current view, and copies it. st.query_params would add a history
// entry for every change, and cost a rerun for every move of a live slider.
export default function ({ data, parentElement }) {
  history.replaceState(history.state, "", `?${data.link}`);
  const button = parentElement.querySelector("button");
  button.onclick = async () => {
    // Browsers offer the clipboard to secure pages only, which a classroom server's are not.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    if (!copied) return prompt("Copy this link", location.href);
    button.textContent = "Copied ✓";
    setTimeout(() => (button.textContent = "Copy link"), 1500);
  };
}
