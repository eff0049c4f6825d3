import { element } from "./dom.js";

/**
 * Makes a tab list answer to clicks and arrow keys.
 * @param {HTMLElement} list
 * @param {string} firstPanel The one to start with; the first if there is no such panel.
 * @param {(panelId: string) => void} onSelect
 */
export function setUpTabs(list, firstPanel, onSelect) {
  const tabs = [...list.querySelectorAll("button")];

  /** @param {HTMLElement} selected */
  function select(selected) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === selected);
      tab.tabIndex = tab === selected ? 0 : -1;
      element(panelId(tab)).hidden = tab !== selected;
    }
    onSelect(panelId(selected));
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const next = tabs[(target + tabs.length) % tabs.length];
      next.focus();
      select(next);
    });
  });
  select(tabs.find((tab) => panelId(tab) === firstPanel) ?? tabs[0]);
}

/** @param {HTMLElement} tab */
const panelId = (tab) => tab.getAttribute("aria-controls") ?? "";
