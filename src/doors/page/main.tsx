import { type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Language } from "../../i18n/locale.js";
import { STYLE } from "../../present/view/style.js";
import { type Address, addressOf, fragmentOf } from "./address.js";
import { Select, Tabs } from "./controls.js";
import { Workbench } from "./data/workbench.js";
import { translated } from "./lesson/examples.js";
import { Lesson } from "./lesson/lesson.js";
import { pageLocale } from "./locale.js";

function flipTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

/** Browsers refuse a page that rewrites its address much more often than this, in milliseconds. */
const ADDRESS_PAUSE = 120;

const currentAddress = (): Address =>
  addressOf(location.hash, new URLSearchParams(location.search).get("lang") ?? navigator.language);

/** The address follows the page, and the page follows a link that is opened in it. */
function useAddress(): [Address, (changed: Partial<Address>) => void] {
  const [address, setAddress] = useState(currentAddress);
  const written = useRef(-Infinity);
  useLayoutEffect(() => addEventListener("hashchange", () => setAddress(currentAddress())), []);
  useLayoutEffect(() => {
    if (address.damaged) return;
    const write = (): void => {
      written.current = performance.now();
      history.replaceState(null, "", fragmentOf(address));
    };
    const wait = written.current + ADDRESS_PAUSE - performance.now();
    if (wait <= 0) return write();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  }, [address]);
  return [address, (changed) => setAddress((current) => ({ ...current, ...changed, damaged: false }))];
}

function App(): JSX.Element {
  const [address, change] = useAddress();
  const { language, tab, exercise } = address;
  const locale = useMemo(() => pageLocale(language), [language]);
  const { page } = locale;
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.title = `ingenuo: ${page.tagline}`;
  }, [language]);
  return (
    <>
      <header>
        <p class="brand">
          <b>ingenuo</b> <span>{page.tagline}</span>
        </p>
        <Tabs<typeof tab>
          label="ingenuo"
          value={tab}
          options={[
            ["lesson", page.tabs.lesson],
            ["data", page.tabs.data],
          ]}
          onChange={(chosen) => change({ tab: chosen })}
        />
        <div class="preferences">
          <Select<Language>
            label={page.language}
            value={language}
            options={[
              ["en", "English"],
              ["pt-BR", "Português"],
            ]}
            onChange={(chosen) => change({ language: chosen, exercise: translated(exercise, language, chosen) })}
          />
          <button type="button" aria-label={page.theme} title={page.theme} onClick={flipTheme}>
            <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
              <circle cx="8" cy="8" r="7" fill="none" stroke="currentColor" stroke-width="1.5" />
              <path d="M8 1a7 7 0 0 1 0 14z" fill="currentColor" />
            </svg>
          </button>
        </div>
      </header>
      <main>
        <div hidden={tab !== "lesson"}>
          <Lesson locale={locale} address={address} onChange={change} />
        </div>
        <div hidden={tab !== "data"}>
          <Workbench locale={locale} />
        </div>
      </main>
      <footer>{page.privacy}</footer>
    </>
  );
}

document.head.prepend(Object.assign(document.createElement("style"), { textContent: STYLE }));
// A file dropped beside the drop zone would otherwise replace the page, and the work in it.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
render(<App />, document.body);
