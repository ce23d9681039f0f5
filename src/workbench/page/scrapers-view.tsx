// The registry, as in PolyAnalyst's Administrative Tool, and the report of `check`.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../host/check.ts';
import type { Registration } from '../../host/registry.ts';
import { call } from './client.ts';
import { Alert, Blank, Button, Field, Form, Icon, Progress } from './controls.tsx';
import { useWork } from './hooks.ts';
import { useSay } from './language.ts';
import type { Workspace } from './workspace.ts';

const blank = { name: '', command: '', maxRows: '' };

export function ScrapersView({ workspace }: { workspace: Workspace }): VNode {
  const say = useSay();
  const [form, setForm] = useState(blank);
  const [url, setUrl] = useState('');
  const [report, setReport] = useState<{ command: string; findings: Finding[] }>();
  const [changing, checking] = [useWork(), useWork()];

  const change = (job: () => Promise<unknown>): void => changing.start(() => job().then(workspace.rereadRegistry));
  const register = (): void =>
    change(() => call('register', { ...form, maxRows: Number(form.maxRows) }).then(() => setForm(blank)));
  const check = ({ command, folder }: Pick<Registration, 'command' | 'folder'>): void => {
    setReport(undefined);
    checking.start(async () => setReport({ command, findings: await call('check', { command, folder, url }) }));
  };
  const edit = ({ name, command, maxRows }: Registration): void =>
    setForm({ name, command, maxRows: String(maxRows || '') });
  const remove = (scraper: Registration): void => {
    // Its fields stay in the form, so a slip is undone by saving.
    edit(scraper);
    change(() => call('unregister', { name: scraper.name }));
  };
  const bound = (key: keyof typeof blank): { value: string; onInput(value: string): void } => ({
    value: form[key],
    onInput: (value) => setForm((latest) => ({ ...latest, [key]: value })),
  });

  return (
    <main class="view scrapers" hidden={workspace.view !== 'scrapers'}>
      <section class="pane">
        <div class="bar tabs heading">
          <h2>{say({ en: 'Registered scrapers', ru: 'Зарегистрированные скраперы' })}</h2>
        </div>
        <Alert text={workspace.registryError} />
        {!workspace.scrapers.length && <Blank icon="list" {...noScrapers} />}
        <ul class={workspace.scrapers.length ? 'entries scroll' : 'entries'}>
          {workspace.scrapers.map((scraper) => (
            <li key={scraper.name}>
              <div class="row">
                <b class="fill">{scraper.name}</b>
                {scraper.maxRows > 0 && (
                  <span class="chip">
                    {say({ en: `up to ${scraper.maxRows} rows`, ru: `строк: до ${scraper.maxRows}` })}
                  </span>
                )}
                <Button
                  label={{ en: 'Check', ru: 'Проверить' }}
                  disabled={checking.busy}
                  onClick={() => check(scraper)}
                />
                <Button label={{ en: 'Edit', ru: 'Изменить' }} onClick={() => edit(scraper)} />
                <Button look="danger" label={{ en: 'Remove', ru: 'Удалить' }} onClick={() => remove(scraper)} />
              </div>
              <code class="faint">{scraper.command}</code>
            </li>
          ))}
        </ul>
        <Alert text={changing.error} />
        <Form class="stack foot" onSubmit={register}>
          <div class="pair">
            <Field required label={{ en: 'Name', ru: 'Имя' }} {...bound('name')} />
            <Field
              numeric
              label={{ en: 'Maximum rows', ru: 'Максимум строк' }}
              placeholder={say({ en: 'no limit', ru: 'без предела' })}
              {...bound('maxRows')}
            />
          </div>
          <Field
            required
            label={{ en: 'Command', ru: 'Команда' }}
            placeholder="python C:\scrapers\news.py"
            {...bound('command')}
          />
          <div class="row">
            <Button look="primary" label={{ en: 'Save changes', ru: 'Сохранить изменения' }} />
            <Button
              label={{ en: 'Check this command', ru: 'Проверить команду' }}
              disabled={!form.command || checking.busy}
              onClick={() => check(form)}
            />
          </div>
        </Form>
      </section>
      <section class="pane">
        <div class="bar tabs heading">
          <h2>{say({ en: 'Check', ru: 'Проверка' })}</h2>
          <input
            aria-label={say({ en: 'URL to check with', ru: 'Адрес для проверки' })}
            placeholder={say({
              en: 'URL to scrape; a sample page by default',
              ru: 'Адрес для сбора; по умолчанию пробная страница',
            })}
            value={url}
            onInput={(event) => setUrl(event.currentTarget.value)}
          />
        </div>
        <Progress active={checking.busy} />
        <Alert text={checking.error} />
        {report ? <Report {...report} /> : <Blank icon="check" {...noReport} />}
      </section>
    </main>
  );
}

const noScrapers = {
  title: { en: 'Nothing is registered yet', ru: 'Пока ничего не зарегистрировано' },
  hint: {
    en: "The ready scraper needs no registration here. Add any other with the same three fields as in PolyAnalyst's Administrative Tool.",
    ru: 'Готовый скрапер здесь регистрировать не нужно. Для любого другого заполните те же три поля, что и в Административном клиенте PolyAnalyst.',
  },
};
const noReport = {
  title: { en: 'Does it keep to the protocol?', ru: 'Соблюдается ли протокол?' },
  hint: {
    en: 'Check runs a scraper, in any language, the way that PolyAnalyst would, and names each rule that it breaks.',
    ru: 'Проверка запускает скрапер на любом языке так же, как PolyAnalyst, и называет каждое нарушенное правило.',
  },
};
const verdicts = {
  broken: { icon: 'close', tone: 'bad', word: { en: 'broken', ru: 'нарушено' } },
  advice: { icon: 'warning', tone: 'warn', word: { en: 'advice', ru: 'советы' } },
  untested: { icon: 'dash', tone: 'faint', word: { en: 'not tested', ru: 'не проверено' } },
  kept: { icon: 'check', tone: 'good', word: { en: 'kept', ru: 'соблюдено' } },
} as const;

const verdictOf = ({ verdict, source }: Finding): keyof typeof verdicts =>
  verdict === 'broken' && source === 'advice' ? source : verdict;

function Report({ command, findings }: { command: string; findings: Finding[] }): VNode {
  const say = useSay();
  const groups = Object.entries(verdicts).map(([verdict, look]) => ({
    ...look,
    own: findings.filter((finding) => verdictOf(finding) === verdict),
  }));
  return (
    <>
      <div class="bar quiet" role="status">
        <code class="fill cut">{command}</code>
        {groups.map(
          ({ tone, word, own }) => own.length > 0 && <b key={tone} class={tone}>{`${say(word)}: ${own.length}`}</b>,
        )}
      </div>
      <ul class="entries scroll report">
        {groups.flatMap(({ icon, tone, word, own }) =>
          own.map(({ rule, title, detail, mend, verdict }) => (
            <li key={rule}>
              <span class={tone} role="img" aria-label={say(word)}>
                <Icon name={icon} />
              </span>
              <div class="fill">
                {say(title)}
                {detail && <p class={`prose ${tone}`}>{say(detail)}</p>}
                {verdict === 'broken' && <p class="faint">{say(mend)}</p>}
              </div>
              <code class="faint">{rule}</code>
            </li>
          )),
        )}
      </ul>
    </>
  );
}
