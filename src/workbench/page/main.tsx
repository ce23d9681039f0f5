import { render, type VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Lang } from '../../messages/text.ts';
import { Button, type Choice, Choices, Icon } from './controls.tsx';
import { useStored } from './hooks.ts';
import { Language } from './language.ts';
import { PointView } from './point-view.tsx';
import { ScrapersView } from './scrapers-view.tsx';
import { TryView } from './try-view.tsx';
import { useWorkspace, type View } from './workspace.ts';

const views: Choice<View>[] = [
  { value: 'try', icon: 'play', label: { en: 'Try', ru: 'Проба' } },
  { value: 'point', icon: 'point', label: { en: 'Point', ru: 'Разметка' } },
  { value: 'scrapers', icon: 'list', label: { en: 'Scrapers', ru: 'Скраперы' } },
];
const languages: Choice<Lang>[] = [
  { value: 'en', label: 'EN' },
  { value: 'ru', label: 'RU' },
];
const themeSwitches = {
  light: { to: 'dark', icon: 'moon', label: { en: 'Dark theme', ru: 'Тёмная тема' } },
  dark: { to: 'light', icon: 'sun', label: { en: 'Light theme', ru: 'Светлая тема' } },
} as const;

function App(): VNode {
  const root = document.documentElement;
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [lang, setLang] = useStored(localStorage, 'lang', root.lang as Lang);
  const [theme, setTheme] = useStored<'light' | 'dark'>(localStorage, 'theme', systemTheme);
  const workspace = useWorkspace(lang);
  const { to, icon, label } = themeSwitches[theme];

  useLayoutEffect(() => {
    root.lang = lang;
    root.dataset.theme = theme;
    document.title = { en: 'polyscrape workbench', ru: 'Мастерская polyscrape' }[lang];
  }, [lang, theme]);

  // Every view stays drawn, so that leaving one loses neither its page nor its undo history.
  return (
    <Language.Provider value={lang}>
      <header class="top">
        <h1>
          <Icon name="list" />
          polyscrape
        </h1>
        <Choices
          role="tab"
          label={{ en: 'View', ru: 'Раздел' }}
          choices={views}
          value={workspace.view}
          onChange={workspace.show}
        />
        <span class="fill" />
        <Choices
          role="radio"
          label={{ en: 'Language', ru: 'Язык' }}
          choices={languages}
          value={lang}
          onChange={setLang}
        />
        <Button look="bare" icon={icon} label={label} onClick={() => setTheme(to)} />
      </header>
      <TryView workspace={workspace} />
      <PointView workspace={workspace} />
      <ScrapersView workspace={workspace} />
    </Language.Provider>
  );
}

render(<App />, document.body);
