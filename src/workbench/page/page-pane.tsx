// The open page with its address bar: a list, or the card that the list's first item opens.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../preview.ts';
import type { Role } from '../suggest/point.ts';
import { type Answer, call } from './client.ts';
import { Alert, Blank, Button, Choices, Form, Progress } from './controls.tsx';
import { Frame } from './frame.tsx';
import type { Work } from './hooks.ts';
import { useLang, useSay } from './language.ts';
import { isItem } from './matches.tsx';
import { hintFor, roleChoices } from './roles.ts';
import type { Workspace } from './workspace.ts';

export type ShownPage = Answer<'open'> & { url: string; isCard: boolean };

/** Has the server change the parameters. */
export type Edit = (change: (params: string) => Promise<string>) => Promise<void>;

interface Props {
  workspace: Workspace;
  page?: ShownPage;
  onPage(page: ShownPage): void;
  findings: Finding[];
  edit: Edit;
  work: Work;
}

export function PagePane({ workspace, page, onPage, findings, edit, work }: Props): VNode {
  const [say, lang] = [useSay(), useLang()];
  const [url = '', ...otherUrls] = workspace.urls.split('\n');
  /** Kept while its card is shown. */
  const [list, setList] = useState<ShownPage>();

  const open = async (isCard: boolean): Promise<ShownPage> => {
    const insteadOf = isCard ? undefined : list?.id;
    const opened = { ...(await call('open', { url, params: workspace.params, isCard, lang, insteadOf })), url, isCard };
    if (!isCard) setList(opened);
    onPage(opened);
    return opened;
  };
  const suggest = async (): Promise<void> => {
    const target = list?.url === url ? list : await open(false);
    onPage(target);
    await edit((params) => call('suggest', { id: target.id, params }));
  };
  const turnTo = (side: 'list' | 'card'): void =>
    side === 'card' ? work.start(() => open(true)) : list && onPage(list);
  const pick = (id: string, node: number, role: Role): void =>
    work.start(() => edit((params) => call('point', { id, params, node, role })));
  const hasCards = page?.isCard || findings.some(({ name, type, count }) => !type && name === 'open' && count);

  return (
    <section class="pane">
      <Form class="bar" onSubmit={() => work.start(() => open(false))}>
        <input
          required
          aria-label={say({ en: 'Page address', ru: 'Адрес страницы' })}
          placeholder="https://example.com/catalog/"
          spellcheck={false}
          value={url}
          onInput={(event) => workspace.setUrls([event.currentTarget.value, ...otherUrls].join('\n'))}
        />
        {hasCards && (
          <Choices
            role="radio"
            label={{ en: 'Page', ru: 'Страница' }}
            choices={sides}
            value={page?.isCard ? 'card' : 'list'}
            onChange={turnTo}
          />
        )}
        <Button label={{ en: 'Open', ru: 'Открыть' }} />
        <Button
          icon="wand"
          label={{ en: 'Suggest', ru: 'Предложить' }}
          disabled={!url.trim()}
          onClick={() => work.start(suggest)}
        />
      </Form>
      <Progress active={work.busy} />
      {page?.picture && <Pointer key={page.id} page={page} findings={findings} onPick={pick} />}
      {page?.json && <pre class="stack scroll">{page.json}</pre>}
      {!page && <Blank icon="point" {...welcome} />}
      <Alert text={work.error} />
    </section>
  );
}

const sides = [
  { value: 'list' as const, label: { en: 'List', ru: 'Список' } },
  { value: 'card' as const, label: { en: 'Card', ru: 'Карточка' } },
];

const welcome = {
  title: { en: 'Build a recipe by pointing', ru: 'Соберите рецепт щелчками' },
  hint: {
    en: 'Open a page with a list or a table. Click an item, the values that you want, and the pager. Or let Suggest propose it all.',
    ru: 'Откройте страницу со списком или таблицей. Щёлкните элемент, нужные значения и ссылку на следующую страницу. Или нажмите «Предложить».',
  },
};

interface PointerProps {
  page: ShownPage;
  findings: Finding[];
  onPick(id: string, node: number, role: Role): void;
}

function Pointer({ page: { id, picture, isCard }, findings, onPick }: PointerProps): VNode {
  const say = useSay();
  const [role, setRole] = useState<Role>('auto');
  const [styled, setStyled] = useState(true);
  const hint = say(hintFor(role, { isCard, hasItem: findings.some(isItem) }));
  const pick = (node: number): void => {
    onPick(id, node, role);
    if (role !== 'column') setRole('auto');
  };
  return (
    <>
      <div class="bar quiet">
        <Choices
          role="radio"
          label={{ en: 'A click picks', ru: 'Что выбирает щелчок' }}
          choices={roleChoices(isCard)}
          value={role}
          onChange={setRole}
        />
        <span class="fill cut faint" title={hint}>
          {hint}
        </span>
        <label class="row faint">
          <input type="checkbox" checked={styled} onChange={() => setStyled(!styled)} />
          {say({ en: 'Styles', ru: 'Стили' })}
        </label>
      </div>
      {picture && <Frame picture={picture} findings={findings} styled={styled} onPick={pick} />}
    </>
  );
}
