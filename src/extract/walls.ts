// Pages that stand in for the real one: a check against robots, a login form, an empty shell for scripts to fill.
// Each has next to no text of its own, so an ordinary page is cleared by its length alone.
import { lineText } from '../html/text.ts';
import { type Element, find, findAll, following, rawText, walk } from '../html/tree.ts';

export interface PageFacts {
  url: string;
  status: number;
  /** The page's main text. */
  text: string;
}

const maxWallChars = 1200;
/** How much a wall may say apart from the sentences that we know it by. */
const maxOtherChars = 160;

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

/** What a check says at the start of a sentence. An article about checks quotes these in the middle of one. */
const challenge = anyOf(
  "^(?:please wait\\W+(?:while )?)?(?:we(?:'re| are) )?(?:checking|verifying) (?:your browser|(?:that |if )?you(?:'re| are) (?:a )?(?:human|not a)|if the site connection)",
  "^(?:please,? )?(?:verify|confirm|prove|making sure) (?:that )?you(?:'re|’re| are) (?:a human|human|not a (?:ro)?bot)",
  '^(?:please,? )?(?:complete|solve|enter) the (?:security check|captcha|characters you see)',
  '^are you a (?:robot|human)\\?$',
  '^(?:please )?enable (?:javascript and cookies to continue|js and disable any ad blocker)',
  '^(?:sorry, you have been blocked|pardon our interruption|request unsuccessful\\. incapsula|the requested url was rejected)',
  '^our systems have detected unusual traffic',
  '^(?:(?:пожалуйста, )?подождите[,.] )?(?:ид[её]т |выполняется |мы )?провер(?:ка|яем) (?:ваш(?:его)? )?браузер',
  '^(?:пожалуйста, )?(?:подтвердите|докажите|проверяем),? что (?:вы (?:не (?:ро)?бот|человек)|запросы отправляли вы)',
  '^(?:пожалуйста, )?(?:пройдите проверку|введите (?:капчу|(?:символы|код|текст) с картинки))',
  '^вы не робот\\?$',
);
/** Titles that a page may also bear innocently, so they count only when it says nothing else. */
const challengeTitle =
  /^(?:just a moment|one more step|attention required!?(?: \| cloudflare)?|access denied|ddos-guard|security check|(?:robot|bot) check|human verification|captcha|один момент|доступ (?:ограничен|запрещ[её]н)|проверка безопасности)[\s.…!]*$/i;
const challengeTalk =
  /browser|redirect|automatic|second|wait|javascript|cookies|ray id|ddos|cloudflare|security|robot|\bbots?\b|network|request|access|браузер|перенаправ|автоматическ|секунд|подождите|робот|безопасност|запрос|доступ/i;
/** The scripts and forms of the usual vendors' checks. */
const challengeCode =
  /_cf_chl_opt|\/ddos-guard\/js-challenge|captcha-delivery\.com|\/__qrator\/|checkcaptcha|px-captcha/;

const loginHeading = anyOf(
  '^(?:\\S+ )?(?:log ?[io]n|sign[ -]?in|authentication|authori[sz]ation|anmeld(?:en|ung)|connexion)(?: (?:required|page|to .*))?\\W*$',
  '^(?:вход|войти|войдите|авторизация|авторизуйтесь|аутентификация)(?: (?:в|на|для) (?:систем|личн|аккаунт|сайт|портал|форум|сотрудник).*)?[.!:]?$',
);
const loginDemand = anyOf(
  '^(?:please |you (?:must|need to|have to) (?:be )?)(?:log|sign)(?:ged|ed)? ?in(?! to (?:post|comment|reply|leave|vote|rate))',
  '^(?:your )?session (?:has )?(?:expired|ended|timed out)',
  '^(?:login|authentication|authori[sz]ation) (?:is )?required',
  '^(?:пожалуйста, )(?:войдите|авторизуйтесь)|^(?:требуется|необходима) авторизация|^вы не авторизованы',
  '^для (?:просмотра|доступа|продолжения).{0,60}(?:войти|войдите|авториз)',
  '^(?:ваша? )?(?:сессия|сеанс) (?:истек|истёк|заверш)',
);
const loginAddress = /[/=](?:log-?[io]n|sign[-_]?in|auth|sso|wp-login)(?:$|[/.?&])/i;

export function findWall(root: Element, { url, status, text }: PageFacts): 'blocked' | 'login-needed' | undefined {
  if (text.length > maxWallChars) return undefined;
  const page = outline(root);
  const refused = status >= 400;
  if (isChallenge(root, page, refused)) return 'blocked';
  return isLogin(page, status === 401 || status === 403 || loginAddress.test(url)) ? 'login-needed' : undefined;
}

/** A page's own words: those outside its menus, links and hidden parts. */
interface Outline {
  title: string;
  headings: string[];
  /** Sentences outside headings and login forms. */
  sentences: string[];
  /** Whether a password is asked for in the page's own area, or only in its menus. */
  password?: 'own' | 'aside';
  /** Links in the page's own area. */
  links: number;
}

const menus = new Set(['nav', 'aside', 'header', 'footer', 'dialog']);
const menuNames = /sidebar|modal|popup|dropdown|header|footer|navbar|menu/i;
const wordless = new Set(['title', 'script', 'style', 'template', 'svg', 'select', 'textarea', 'noscript', 'iframe']);
const inline = new Set(['a', 'b', 'i', 'em', 'strong', 'span', 'code', 'q', 'u', 'small', 'font', 'mark', 'cite']);

const isPassword = (element: Element): boolean =>
  element.name === 'input' && element.attr('type')?.toLowerCase() === 'password';

const namesOf = (element: Element): string => `${element.attr('id') ?? ''} ${element.attr('class') ?? ''}`;

function isAside(element: Element): boolean {
  if (menus.has(element.name) || element.attr('hidden') !== undefined) return true;
  if (/display:\s*none/.test(element.attr('style') ?? '')) return true;
  return element.name !== 'body' && element.name !== 'html' && menuNames.test(namesOf(element));
}

/** A page with this much to say is no wall, whatever follows. */
const enoughChars = 5 * maxWallChars;

function outline(root: Element): Outline {
  const page: Outline = { title: '', headings: [], sentences: [], links: 0 };
  let line = '';
  let chars = 0;
  const endLine = (element: Element): void => {
    if (!line || inline.has(element.name)) return;
    const words = line.replace(/\s+/g, ' ').trim();
    if (/\p{L}|\d/u.test(words)) page.sentences.push(...words.slice(0, enoughChars).split(/(?<=[.!?…]) /));
    chars += words.length;
    line = '';
  };
  walk(root, {
    enter(element) {
      const { name } = element;
      endLine(element);
      if (chars > enoughChars) return false;
      if (name === 'title') page.title ||= rawText(element).trim();
      if (wordless.has(name) || name === 'label' || name === 'button') {
        if (name === 'label' && find(element, isPassword)) page.password = 'own';
        return false;
      }
      if (isAside(element)) {
        if (find(element, isPassword)) page.password ??= 'aside';
        return false;
      }
      if (isPassword(element)) page.password = 'own';
      if (name === 'a') page.links++;
      else if (/^h[1-6]$/.test(name)) page.headings.push(lineText(element));
      else return true;
      return false;
    },
    leave: endLine,
    text(node) {
      line += node.data;
    },
  });
  endLine(root);
  return page;
}

const charsOutside = (sentences: string[], talk: RegExp): number =>
  sentences.reduce((sum, sentence) => sum + (talk.test(sentence) ? 0 : sentence.length), 0);

function isChallenge(root: Element, { title, headings, sentences, links }: Outline, refused: boolean): boolean {
  if (find(root, (element) => challengeCode.test(codeOf(element)))) return true;
  if (links > 10) return false;
  const titles = [title, ...headings];
  const others = sentences.filter((sentence) => !challenge.test(sentence));
  const allChars = others.join('').length;
  if (others.length < sentences.length || titles.some((line) => challenge.test(line))) {
    const isArticle = find(root, (element) => element.name === 'article') && allChars > maxOtherChars;
    return refused || (!isArticle && allChars < 3 * maxOtherChars && charsOutside(others, challengeTalk) < 80);
  }
  // A plain "Access denied" with an error status is better told by that status.
  const suspect = titles.some((line) => challengeTitle.test(line) && !(refused && /denied|запрещ/i.test(line)));
  return suspect && allChars < maxOtherChars && charsOutside(others, challengeTalk) < 40;
}

function codeOf(element: Element): string {
  if (element.name === 'script') return element.attr('src') ?? rawText(element).slice(0, 2000);
  return element.name === 'form' ? (element.attr('action') ?? '') : '';
}

const loginTalk =
  /log ?in|sign[ -]?in|password|user ?name|account|e-?mail|remember|логин|парол|вход|войти|войдите|авториз|запомнить|пользовател/i;

function isLogin({ title, headings, sentences, password, links }: Outline, isExpected: boolean): boolean {
  if (!password) return false;
  const otherChars = charsOutside(sentences, loginTalk);
  if ([...headings, ...sentences].some((line) => loginDemand.test(line))) return otherChars < maxOtherChars;
  const titledSo = [...title.split(/ [-–—|:·»]+ /), ...headings.slice(0, 1)].some((line) => loginHeading.test(line));
  if (password === 'aside') return (titledSo || isExpected) && !otherChars && links < 4;
  if (isExpected || loginHeading.test(title)) return otherChars < 2 * maxOtherChars;
  // A small page may have a login box beside its own few words or links.
  return titledSo ? links < 6 && otherChars < 80 : links < 2 && !otherChars;
}

const maxShellChars = 300;
const waiting =
  /^(?:\S+ ){0,2}(?:loading|please wait|загру[зж]|подождите)|(?:enable|requires?|turn on|needs?|without|включите|включить|требуется) (?:\S+ )?javascript|javascript (?:is )?(?:required|disabled|отключ)/i;
const mountIds =
  /^(?:_{0,3}(?:root|app|next|nuxt|gatsby)|(?:q|react|vue|ember)-?(?:app|root)|app-?root|application|svelte)$/i;
const containers = new Set(['div', 'main', 'section', 'article', 'ul', 'ol', 'tbody', 'table', 'p', 'span', 'pre']);

/** Whether a page leaves its content to scripts, so that only a browser can read it. */
export function isShell(root: Element, { url, text }: Omit<PageFacts, 'status'>): boolean {
  if (text.length > maxShellChars) return false;
  const scripts = findAll(root, runsCode);
  if (!scripts.length) return false;
  const { sentences, headings, links } = outline(root);
  const ownChars = charsOutside(sentences, waiting);
  if (ownChars > maxShellChars) return false;
  const slots = findAll(root, isEmptySlot);
  if (slots.some((slot) => mountIds.test(slot.attr('id') ?? '') || slot.name === 'app-root')) return true;
  const code = scripts.map(rawText).join('\n');
  const fillsPage = /innerHTML|innerText|textContent|append|insertAdjacent|document\.write|\.html\(|\.text\(/.test(
    code,
  );
  // The place for a site's search results stays empty until there is a query.
  const isAwaited = (slot: Element): boolean => url.includes('?') || !/search|suggest/i.test(slot.attr('id') ?? '');
  if (ownChars) return fillsPage && /fetch\(|XMLHttpRequest|\.(?:ajax|getJSON)\(/.test(code) && slots.some(isAwaited);
  if (sentences.length || (slots.length && links < 6)) return true;
  const showsSomething = links || find(root, (element) => /^(?:img|iframe|frame|video|embed|form)$/.test(element.name));
  return !showsSomething && (fillsPage || !headings.length);
}

function runsCode(element: Element): boolean {
  return element.name === 'script' && /^(?:|module|.*(?:java|ecma)script.*)$/i.test(element.attr('type') ?? '');
}

/** A place that a script could fill: named, and empty but for a word such as "Loading". */
function isEmptySlot(element: Element): boolean {
  const isNamed = containers.has(element.name)
    ? element.attr('id') || element.name === 'main'
    : element.name === 'app-root';
  if (!isNamed) return false;
  let content = '';
  // A slot holds a spinner at most, so a few steps tell, however much the element holds.
  let node = element.first;
  for (let steps = 0; node && steps < 20; steps++, node = following(node, element)) {
    if (node.isText && !wordless.has(node.parent?.name ?? '')) content += node.data.trim();
    else if (!node.isText && /^(?:a|iframe|video|input)$/.test(node.name)) return false;
  }
  return !node && (!content || (content.length < 60 && waiting.test(content)));
}
