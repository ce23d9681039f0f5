// The node's dialog on the left, and its table on the right.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { About } from '../../host/describe.ts';
import { call } from './client.ts';
import { Alert, Field } from './controls.tsx';
import { Editor } from './editor.tsx';
import { useAnswer } from './hooks.ts';
import { useLang, useSay } from './language.ts';
import { RecipeBar, runOnCtrlEnter } from './recipe-bar.tsx';
import { Results } from './results.tsx';
import { typeName } from './type-names.ts';
import type { Workspace } from './workspace.ts';

export function TryView({ workspace }: { workspace: Workspace }): VNode {
  const [say, lang] = [useSay(), useLang()];
  const { scraper, urls } = workspace;
  const registration = workspace.scrapers.find(({ name }) => name === scraper);
  const described = useAnswer(
    () => call('describe', { scraper, lang }).then((about) => ({ ...about, scraper })),
    [scraper, registration?.command, lang],
  );
  const about = described.value?.scraper === scraper ? described.value : undefined;
  // As in the node, each scraper has parameters of its own, which start as the ones that it offers.
  const [edited, setEdited] = useState(new Map<string, string>());
  const [limits, setLimits] = useState(new Map<string, string>());
  const params = scraper ? (edited.get(scraper) ?? about?.params ?? '') : workspace.params;
  const setParams = scraper ? (text: string) => setEdited(new Map(edited).set(scraper, text)) : workspace.setParams;
  const maxRows = limits.get(scraper) ?? String(registration?.maxRows || '');
  const checked = useAnswer(() => (scraper ? undefined : call('preview', { params })), [scraper, params]);
  const start = (): void =>
    workspace.run.start({ scraper, urls, params, maxRows: Math.max(0, Math.floor(Number(maxRows))) });

  return (
    <main class="view try" hidden={workspace.view !== 'try'} onKeyDown={runOnCtrlEnter(start)}>
      <section class="pane">
        <div class="stack settings">
          <div class="pair">
            <label class="field">
              <span class="caption">{say({ en: 'Scraper', ru: 'Скрапер' })}</span>
              <select value={scraper} onChange={(event) => workspace.setScraper(event.currentTarget.value)}>
                <option value="">{say({ en: 'The ready scraper', ru: 'Готовый скрапер' })}</option>
                {workspace.scrapers.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <Field
              numeric
              label={{ en: 'Maximum rows', ru: 'Максимум строк' }}
              placeholder={say({ en: 'no limit', ru: 'без предела' })}
              value={maxRows}
              onInput={(text) => setLimits(new Map(limits).set(scraper, text))}
            />
          </div>
          <Alert text={described.error ?? about?.notes[0]} />
          {about && <Description about={about} isOpen={Boolean(scraper) || !params} withDefaults={!scraper} />}
          <Field
            lines={2}
            label={{ en: 'URLs, one a line', ru: 'Адреса, по одному в строке' }}
            placeholder="https://example.com/news/"
            value={urls}
            onInput={workspace.setUrls}
          />
        </div>
        <div class="bar quiet caption">{say({ en: 'Parameters', ru: 'Параметры' })}</div>
        <Editor
          key={scraper}
          label={{ en: 'Parameters', ru: 'Параметры' }}
          hint={scraper ? undefined : emptyHint}
          value={params}
          onChange={setParams}
          vocabulary={scraper ? undefined : workspace.vocabulary}
          problem={checked.value?.problem}
        />
        <RecipeBar workspace={workspace} params={params} canSave={!scraper} onRun={start} />
      </section>
      <Results run={workspace.run} />
    </main>
  );
}

const emptyHint = {
  en: 'None are needed for clean text. Ctrl+Space lists them.',
  ru: 'Для чистого текста они не нужны. Список покажет Ctrl+Пробел.',
};

function Description({ about, isOpen, withDefaults }: { about: About; isOpen: boolean; withDefaults: boolean }): VNode {
  const say = useSay();
  return (
    <div class="about">
      {about.description.trim() && (
        <details open={isOpen}>
          <summary>{say({ en: 'Description', ru: 'Описание' })}</summary>
          <p class="prose faint">{about.description.trim()}</p>
        </details>
      )}
      {about.columns.length > 0 && (
        <details>
          <summary>
            {say({ en: 'Columns', ru: 'Колонки' })} <span class="faint">{about.columns.length}</span>
          </summary>
          <div class="row">
            {about.columns.map(({ name, type }) => (
              <span class="chip" key={name}>
                {name} <span class="faint">{say(typeName(type))}</span>
              </span>
            ))}
          </div>
        </details>
      )}
      {withDefaults && (
        <details>
          <summary>{say({ en: 'Default parameters', ru: 'Параметры по умолчанию' })}</summary>
          <pre class="command">{about.params}</pre>
        </details>
      )}
    </div>
  );
}
