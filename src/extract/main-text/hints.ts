// What people know about markup and wording before any training. The model learns how far to trust each group,
// and because a group spans languages, what it learns on English pages carries over to Russian ones.
import { TokenTable } from './token-table.ts';
import { addNameTokens, MARKUP } from './tokens.ts';
import { stemsOf } from './wording.ts';

/** Words of tag names, classes, ids and roles. */
const markupGroups = {
  comments: 'comment comments commentlist disqus respond replies kommentar kommentare komment comm discussion',
  navigation: 'nav navigation navbar menu submenu megamenu breadcrumb breadcrumbs crumbs pagination pager toc tabs',
  pageFooter: 'footer foot contentinfo copyright colophon navfooter',
  header: 'header masthead banner topbar navheader',
  aside: 'aside sidebar complementary rail sphinxsidebar',
  related: 'related recommended recommendations popular similar trending teaser more latest recent also upsell',
  sharing: 'share sharing social sharedaddy follow likes tags tag print toolbar actions',
  promotion: 'ad ads advert advertisement adv promo sponsor sponsored newsletter subscribe subscription signup cta',
  overlay: 'cookie cookies consent gdpr modal popup dialog overlay drawer dropdown tooltip offcanvas',
  form: 'form button label input login search filter filters facet facets sort',
  article: 'article articlebody entry story post prose hentry',
  main: 'main',
  content: 'content body text description desc',
  caption: 'caption figcaption figure credit credits photo gallery',
  byline: 'author byline bio meta date time published timestamp',
  post: 'message postbody cooked answer question reply thread topic forum',
  signature: 'signature sig userinfo postprofile profile stats badge rank',
  product: 'product products price sku',
  review: 'review reviews testimonial testimonials rating',
  card: 'card item tile grid carousel slider slide swiper',
  quote: 'blockquote quote',
  screenReader: 'hidden hide sr visually invisible skip',
};

/** Words of the text, of which only the first six letters count. */
const wordGroups = {
  comments: 'comment reply replies kommentar antworten comentarios komentarz комментарии ответить обсудить',
  related: `related also more popular latest recommended similar next previous ähnliche mehr auch weitere weiterlesen
    read see watch lesen interessieren aussi lire también lea interesar czytaj zobacz читайте читай смотрите смотри читать также теме похожие популярные другие ещё еще подробнее`,
  sharing: `share tweet facebook twitter pinterest linkedin whatsapp telegram instagram print teilen drucken partager
    compartir udostępnij поделиться вконтакте печать распечатать отправить`,
  subscribing: `subscribe newsletter sign login register follow abonnieren anmelden registrieren suscríbete
    подписаться подписывайтесь подпишитесь рассылка войти вход регистрация зарегистрируйтесь`,
  legal: `copyright rights reserved privacy cookie cookies terms datenschutz impressum rechte droits derechos prawa
    права защищены перепечатка гиперссылка конфиденциальности`,
  credit: `photo image credit getty source foto bild quelle fuente źródło fot фото источник иллюстрация`,
  filing: `posted published updated tags tagged category filed author veröffentlicht autor schlagwörter kategorie
    опубликовано обновлено теги метки рубрика автор просмотров`,
  advertising: 'advertisement sponsored affiliate anzeige werbung publicité publicidad reklama реклама',
  shopping: 'cart buy shipping checkout wishlist stock warenkorb kaufen корзину корзина купить доставка наличии',
};

export const markupHintCount = Object.keys(markupGroups).length;
export const wordHintCount = Object.keys(wordGroups).length;

export function markupHint(...groups: (keyof typeof markupGroups)[]): number {
  return groups.reduce((hints, group) => hints | (1 << Object.keys(markupGroups).indexOf(group)), 0);
}

export function wordHint(group: keyof typeof wordGroups): number {
  return 1 << Object.keys(wordGroups).indexOf(group);
}

function markupTokensOf(word: string): number[] {
  const tokens: number[] = [];
  addNameTokens(word, MARKUP, tokens);
  return tokens;
}

function tabulate(): TokenTable {
  const table = new TokenTable(2000);
  const add = (groups: Record<string, string>, tokensOf: (word: string) => number[]): void => {
    Object.values(groups).forEach((words, group) => {
      for (const token of words.split(/\s+/).flatMap(tokensOf)) {
        table.set(token, Math.max(0, table.get(token)) | (1 << group));
      }
    });
  };
  add(wordGroups, stemsOf);
  add(markupGroups, markupTokensOf);
  return table;
}

let hintsByToken: TokenTable | undefined;

/** One bit for each group that any of the first `count` tokens is in. They are all of markup or all of text. */
export function hintsOf(tokens: number[], count = tokens.length): number {
  hintsByToken ??= tabulate();
  let hints = 0;
  for (let i = 0; i < count; i++) hints |= Math.max(0, hintsByToken.get(tokens[i] as number));
  return hints;
}

export function hintsOfName(name: string): number {
  return hintsOf(markupTokensOf(name));
}
