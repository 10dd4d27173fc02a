import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Language, languageOf } from "../../i18n/locale.js";
import { STYLE } from "../../present/view/style.js";
import { Select, Tabs } from "./controls.js";
import { Lesson } from "./lesson.js";
import { pageLocale } from "./locale.js";
import { Workbench } from "./workbench.js";

function flipTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

function App(): JSX.Element {
  const [language, setLanguage] = useState(
    languageOf(new URLSearchParams(location.search).get("lang") ?? navigator.language),
  );
  const [tab, setTab] = useState<"lesson" | "data">("lesson");
  const locale = pageLocale(language);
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
          onChange={setTab}
        />
        <div class="preferences">
          <Select<Language>
            label={page.language}
            value={language}
            options={[
              ["en", "English"],
              ["pt-BR", "Português"],
            ]}
            onChange={setLanguage}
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
          <Lesson locale={locale} />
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
