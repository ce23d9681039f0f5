/** What the demo site answers at one address. */
export interface Resource {
  type: string;
  body: string | Uint8Array;
  /** The name that a download is offered under. */
  filename?: string;
}

/** One part of the site. `resources` maps a path with its query to an answer. */
export interface Section {
  path: string;
  name: string;
  /** What a visitor can try here. */
  about: string;
  resources(origin: string): [string, Resource][];
}

const style = `
  body { margin: 0; font: 16px/1.55 system-ui, sans-serif; color: #1d2733; background: #f4f6f9 }
  body > header { background: #16324f; padding: 14px max(20px, 50% - 430px) }
  body > header a { color: #dce8f5; margin-right: 16px; text-decoration: none; white-space: nowrap }
  main, body > footer { max-width: 860px; margin: 24px auto; padding: 0 20px }
  body > footer, .meta, dt { color: #5b6b7c; font-size: 14px }
  a { color: #1660a8 } h1 { line-height: 1.2 } h3 { margin: 0 0 4px } dd { margin: 0 0 8px }
  .card { background: #fff; border: 1px solid #dde3ea; border-radius: 8px; padding: 14px 18px; margin: 12px 0 }
  .card p { margin: 6px 0 } .price, .rating { font-weight: 600 }
  .pager a { margin-right: 12px }
  table { border-collapse: collapse; background: #fff; width: 100% }
  th, td { border: 1px solid #dde3ea; padding: 7px 12px; text-align: left } th { background: #e9eff6 }`;

const menu = `<a href="/"><b>Demo</b></a> <a href="/news/">Новости</a> <a href="/reviews/">Отзывы</a>
  <a href="/forum/">Forum</a> <a href="/s/channel">Канал</a> <a href="/tenders/">Закупки</a>
  <a href="/prices/">Цены</a> <a href="/api/products">API</a> <a href="/library/">Library</a>`;

/** A whole page around `main`. All of the site's text is written in this folder, so none needs escaping. */
export function page(lang: 'en' | 'ru', title: string, main: string, head = ''): Resource {
  const footer =
    lang === 'ru' ? 'Учебный сайт: всё на нём вымышлено.' : 'A practice site: everything on it is made up.';
  const body = `<!doctype html>
<html lang="${lang}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title>${head}
<style>${style}</style></head>
<body><header><nav>${menu}</nav></header>
<main>${main}</main>
<footer>${footer}</footer></body>
</html>`;
  return { type: 'text/html; charset=utf-8', body };
}

export const each = <T>(items: readonly T[], write: (item: T) => string): string => items.map(write).join('\n');

export interface ListPage<T> {
  path: string;
  items: T[];
  nextPath?: string;
}

/** Splits a list into `path`, `path?page=2` and so on. */
export function paged<T>(path: string, items: readonly T[], perPage: number): ListPage<T>[] {
  const count = Math.ceil(items.length / perPage);
  return Array.from({ length: count }, (_, i) => ({
    path: i ? `${path}?page=${i + 1}` : path,
    items: items.slice(i * perPage, (i + 1) * perPage),
    nextPath: i + 1 < count ? `${path}?page=${i + 2}` : undefined,
  }));
}

export const pager = (nextPath: string | undefined, words: string): string =>
  nextPath ? `<nav class="pager"><a class="next" rel="next" href="${nextPath}">${words}</a></nav>` : '';
